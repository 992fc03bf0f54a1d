"""The real libraries in Chromium, on another origin's page, chatting with the home page."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.harness.servers import ROOT
from tests.harness.stomp_client import LIBRARIES, TRANSPORTS
from tests.harness.visitors import Visitor

CHANNEL, LOGIN = "/topic/chat/1", "/user/queue/account/login"

SCRIPTS = {
    "/sockjs.js": "node_modules/sockjs-client/dist/sockjs.min.js",
    "/stomp-websocket.js": "node_modules/stomp-websocket/lib/stomp.js",
    "/stompjs.js": "node_modules/@stomp/stompjs/bundles/stomp.umd.min.js",
    "/clients.js": "tests/harness/stomp_clients.js",
}
PAGE = b"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script src="/sockjs.js"></script>
<script src="/stomp-websocket.js"></script>
<script src="/stompjs.js"></script>"""
OPEN = """async (options) => {
  const { openStomp } = await import("/clients.js");
  window.latest = {};
  window.client = openStomp(window, options, (name, payload) => { latest[name] = payload; });
}"""


class OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        script = SCRIPTS.get(self.path)
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript" if script else "text/html")
        self.end_headers()
        self.wfile.write((ROOT / script).read_bytes() if script else PAGE)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def other_origin():
    # The same host on another port: a browser sends it Playhall's cookie, which must not count.
    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def call(page, method, *arguments):
    page.evaluate("([method, values]) => { client[method](...values); }", [method, arguments])


def latest(page, name):
    return page.wait_for_function("(name) => latest[name]", arg=name, polling=20).json_value()


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("library", LIBRARIES)
def test_another_sites_page_chats_with_the_home_page(
    any_server, open_page, other_origin, library, transport
):
    home = Visitor(open_page(any_server.url))
    home.wait_until_live()
    said, answered = (f"{words} 🐺 100% {uuid4().hex[:8]}" for words in ("Anyone in?", "Come in!"))
    outside = home.another_tab(other_origin).page

    options = {"url": any_server.url, "library": library, "transport": transport, "headers": {}}
    outside.evaluate(OPEN, options)
    assert latest(outside, "connect") == LIBRARIES[library]
    call(outside, "subscribe", LOGIN, "1")
    call(outside, "send", "/app/account/login", "{}", "2")
    assert latest(outside, LOGIN)["status"] == "CREATED"  # and not the home page's account

    call(outside, "send", "/app/chat/post/1", json.dumps({"content": said}), "3")
    expect(home.chat).to_contain_text(said)
    call(outside, "subscribe", CHANNEL, "subscribed")
    outside.wait_for_function("latest.receipt === 'subscribed'", polling=20)
    home.say(answered)
    assert latest(outside, CHANNEL)["message"] == answered
