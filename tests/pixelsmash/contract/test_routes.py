"""The REST routes of docs/pixel-smash.md."""

import colorsys
import io
from functools import partial

import pytest
from PIL import Image

from tests.harness.accounts import bearer, cookie, new_account
from tests.harness.refusals import http_refusal
from tests.pixelsmash.contract.canvases import BLANK, paint, pixel


def create(server, **request):
    response = server.request("POST", "/game/", **request)
    assert response.status_code == 201, response.text
    assert response.json().keys() == {"id", "hostToken"}
    return server.request("GET", f"/game/{response.json()['id']}").json()


def picture(canvas, suffix, **query):
    response = canvas.server.request("GET", canvas.path + suffix, params=query)
    assert response.status_code == 200, response.text
    image = Image.open(io.BytesIO(response.content))
    assert response.headers["Content-Type"] == image.get_format_mimetype()
    return image


def hsl(degrees, saturation, lightness):
    channels = colorsys.hls_to_rgb(degrees / 360, lightness, saturation)
    return pytest.approx(tuple(255 * channel for channel in channels), abs=1)


def test_a_canvas_needs_no_options(any_server):
    state = create(any_server)

    assert state == {
        "id": state["id"],
        "name": "Canvas",
        "width": 50,
        "height": 20,
        "colors": 16,
        "physics": {"engine": "normal", "interval": 5000, "probability": 1},
        "mode": None,
        "cooldown": 0,
        "review": False,
        "locked": False,
        "hostAway": False,
        "placard": None,
        "private": False,
        "seq": state["seq"],
        "pixels": [[{"x": x, "y": y, "state": BLANK} for x in range(50)] for y in range(20)],
        "players": {},
    }


def test_a_width_alone_makes_a_square(any_server):
    state = create(any_server, json={"width": 7, "somethingElse": True})

    assert (state["width"], state["height"]) == (7, 7)


def test_a_form_may_send_numbers_as_strings(any_server):
    form = {"name": " A&B<3 李雷 ", "width": "3", "height": "2", "colors": "300"}
    physics = {"physics[engine]": "snow", "physics.interval": "40", "physics[probability]": "0.5"}

    state = create(any_server, data=form | physics)

    assert [state[option] for option in form] == ["A&B<3 李雷", 3, 2, 300]
    assert state["physics"] == {"engine": "snow", "interval": 40, "probability": 0.5}


def test_a_wrong_option_is_refused_by_name_and_makes_no_canvas(any_server):
    before = any_server.request("GET", "/game/").json()
    wrong = {
        "name": ["", "   ", "x" * 65, "a\nb", 5],
        "width": [0, 2049, 1.5, "wide", True, [], 10**30],
        "height": [-1, 2049],
        "colors": [1, 65_537],
        "physics": ["decay", {"engine": "lava"}, {"interval": 19}, {"probability": 1.5}],
        "private": ["perhaps"],
    }
    for option, values in wrong.items():
        for value in values:
            response = any_server.request("POST", "/game/", json={option: value})
            assert http_refusal(response) == (400, "INVALID"), (option, value)
            assert [field.split(".")[0] for field in response.json()["errors"]] == [option]

    after = any_server.request("GET", "/game/").json()
    assert [entry["id"] for entry in after] == [entry["id"] for entry in before]


def test_a_hangman_client_is_pointed_to_its_own_route(any_server):
    response = any_server.request("POST", "/game/", json={"playerCount": 2})

    assert http_refusal(response) == (400, "INVALID")
    assert "/hangman/game/" in response.text


def test_the_list_has_the_public_canvases_oldest_first(any_server, new_canvas, open_client):
    older, hidden, newer = new_canvas(name="Z"), new_canvas(private=True), new_canvas(name="A")
    newer.join(partial(open_client, any_server.url))

    entries = any_server.request("GET", "/game").json()

    assert (entries[0]["width"], entries[0]["height"]) == (50, 30)
    assert [entry["id"] for entry in entries[-2:]] == [older.id, newer.id]
    assert entries[-1] == {
        "id": newer.id,
        "name": "A",
        "width": 4,
        "height": 3,
        "colors": 16,
        "physics": {"engine": "normal", "interval": 5000, "probability": 1},
        "mode": None,
        "cooldown": 0,
        "review": False,
        "locked": False,
        "online": 1,
    }
    assert hidden.listing() is None
    assert hidden.state()["private"] is True
    assert len(hidden.id) >= 16


def test_a_large_board_leaves_out_its_pixels_and_ticks_more_slowly(new_canvas):
    state = new_canvas(width=1000, height=1000, physics={"interval": 20}).state()

    assert "pixels" not in state
    assert state["physics"]["interval"] == 500
    assert len(new_canvas(width=200, height=200).state()["pixels"]) == 200
    assert "pixels" not in new_canvas(width=200, height=201).state()


def test_a_png_shows_the_board_in_each_palette(any_server, canvas, open_client):
    painter = canvas.join(partial(open_client, any_server.url))
    paint(painter, pixel(1, 0, 15), pixel(2, 0, 3), pixel(3, 2, 4))

    studio, wheel, band = (
        picture(canvas, ".png", **query).convert("RGB")
        for query in ({}, {"palette": "wheel"}, {"palette": "band"})
    )

    assert studio.size == (4, 3)
    assert studio.getpixel((0, 0)) == (0xF7, 0xF4, 0xEC)
    assert studio.getpixel((1, 0)) == (0x24, 0x21, 0x3A)
    assert studio.getpixel((2, 0)) == hsl(2 / 14 * 360, 0.8, 0.6)
    assert studio.getpixel((3, 2)) == hsl(3 / 14 * 360, 0.8, 0.46)
    assert wheel.getpixel((3, 2)) == hsl(4 / 16 * 360, 1, 0.5)
    assert band.getpixel((3, 2)) == hsl(4 / 16 * 50 + 150, 1, 0.5)


def test_a_picture_scales_within_limits(new_canvas):
    canvas = new_canvas(width=100, height=50)

    assert picture(canvas, ".png", scale=3).size == (300, 150)
    assert picture(canvas, ".png", fit=20).size == (20, 10)
    assert picture(canvas, "/timelapse.gif", scale=2).size == (200, 100)
    for suffix in (".png?scale=0", ".png?scale=65", ".png?palette=x", "/timelapse.gif?scale=x"):
        assert http_refusal(canvas.server.request("GET", canvas.path + suffix)) == (400, "INVALID")
    for suffix in (".png?scale=41", "/timelapse.gif?scale=11"):
        status, _ = http_refusal(canvas.server.request("GET", canvas.path + suffix))
        assert status in {400, 413}


def test_a_timelapse_runs_from_the_blank_board_to_the_present(any_server, canvas, open_client):
    paint(canvas.join(partial(open_client, any_server.url)), pixel(1, 0, 15))

    timelapse = picture(canvas, "/timelapse.gif")
    first = timelapse.convert("RGB")
    timelapse.seek(timelapse.n_frames - 1)

    assert first.getpixel((1, 0)) == (0xF7, 0xF4, 0xEC)
    assert timelapse.convert("RGB").getpixel((1, 0)) == (0x24, 0x21, 0x3A)


def test_every_route_refuses_an_unknown_canvas(any_server):
    for suffix in ("", ".png", "/timelapse.gif"):
        assert http_refusal(any_server.request("GET", f"/game/nope{suffix}")) == (404, "NOT_FOUND")
    response = any_server.request("DELETE", "/game/nope", headers=bearer("token"))
    assert http_refusal(response) == (404, "NOT_FOUND")


def test_only_the_host_token_or_the_creator_deletes_a_canvas(any_server, new_canvas):
    creator, stranger = new_account(any_server), new_account(any_server)
    canvas, other = (new_canvas(headers=bearer(creator["uuid"])) for _ in range(2))

    def delete(target, headers):
        return any_server.request("DELETE", target.path, headers=headers)

    assert http_refusal(delete(canvas, {})) == (401, "UNAUTHORIZED")
    assert http_refusal(delete(canvas, bearer(stranger["uuid"]))) == (403, "FORBIDDEN")
    for headers in (bearer(other.host_token), cookie(creator["uuid"], "http://elsewhere.test")):
        assert http_refusal(delete(canvas, headers))[0] in {401, 403}
    assert canvas.listing()

    assert delete(canvas, bearer(canvas.host_token)).status_code == 204
    assert delete(other, cookie(creator["uuid"], any_server.url)).status_code == 204
    assert canvas.listing() is other.listing() is None
    assert http_refusal(any_server.request("GET", canvas.path)) == (404, "NOT_FOUND")
