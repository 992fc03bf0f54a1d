from tests.harness.chatting import heard, listen, send


def names_online(memory):
    return [account["name"] for account in memory.http.get("/api/online").json["accounts"]]


def test_the_heartbeat_comes_each_second_however_many_subscribe(memory, ada):
    client = ada.chat("/topic/heartbeat")
    for _ in range(6):
        listen(memory.connect("/chat"), "/topic/heartbeat")
        memory.tasks.advance(0.4)
    beats = heard(client, "/topic/heartbeat")
    assert [beat["time"] - beats[0]["time"] for beat in beats] == [0, 1000, 2000]
    assert (beats[0]["online"], beats[0]["rooms"]) == (1, 1)


def test_an_account_is_online_while_any_tab_is_in_chat_or_a_game(memory, ada):
    tabs = [ada.chat(), ada.chat(), ada.visit(ada.new_canvas())]
    memory.connect("/chat")
    for tab in tabs:
        assert names_online(memory) == ["Ada"]
        tab.close()
    assert memory.http.get("/api/online").json == {"count": 0, "accounts": []}


def test_presence_follows_a_login_and_a_new_name(memory, ada, bo):
    send(ada.chat(), "/app/account/login", uuid=bo.uuid)
    bo.request("PATCH", "/api/accounts/me", name="Boaz")
    assert names_online(memory) == ["Boaz"]


def test_lists_are_sent_when_they_change_and_private_rooms_change_nothing(memory, ada):
    client = listen(memory.connect("/chat"), "/topic/rooms", "/topic/online")
    memory.tasks.advance(1)
    ada.new_canvas(private=True)
    memory.tasks.advance(3)
    assert len(client.received("message")) == 2

    ada.visit(ada.new_canvas(name="New"))
    memory.tasks.advance(1)
    assert heard(client, "/topic/rooms")[1:] == [memory.http.get("/api/rooms").json]
    assert heard(client, "/topic/online")[1:] == [memory.http.get("/api/online").json]
