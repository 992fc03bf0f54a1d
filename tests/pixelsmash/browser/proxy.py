"""A reverse proxy of the least helpful kind: it mounts a server on a path and drops WebSockets."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit


@contextmanager
def sub_path_proxy(upstream: str, prefix: str) -> Iterator[str]:
    """Gives the address at which `upstream` now appears."""

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if "Upgrade" in self.headers or not self.path.startswith(f"{prefix}/"):
                self.send_error(404)
                return
            # A long poll outlives its page, and then has nobody to answer.
            with suppress(ConnectionError):
                self.relay()

        def do_POST(self) -> None:
            self.do_GET()

        def relay(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {**self.headers, "X-Forwarded-Prefix": prefix}
            with closing(HTTPConnection(urlsplit(upstream).netloc)) as server:
                server.request(self.command, self.path.removeprefix(prefix), body, headers)
                response = server.getresponse()
                self.send_response_only(response.status)
                for name, value in response.getheaders():
                    if name.lower() not in {"connection", "transfer-encoding"}:
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(response.read())

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}{prefix}"
        finally:
            proxy.shutdown()
