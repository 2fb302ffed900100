"""What every stand-in shares: a loopback server, a request log, and switches for faults."""

import json
import socket
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, unquote, urlsplit

FAULTS = ("down", "overloaded", "slow", "dripping", "rate_limited", "empty", "garbled", "misshapen")


@dataclass
class Request:
    service: str
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes
    started: float = field(default_factory=time.monotonic)
    finished: float | None = None

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    body: object
    """Bytes are sent as they are, anything else as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None
    """The connection closes after this many bytes of the body."""


class StandIn:
    """Set `delay` (seconds) or `fault` (one of FAULTS); append to `script` for one-off replies."""

    key = None
    empty = b""
    """The body for the `empty` fault."""
    rate_limited = Reply(b"Too many requests", 429)

    def __init__(self):
        self.requests = []
        self.script = []
        self.delay = 0
        self._fault = None
        self._stopping = Event()
        self._port = 0
        self._server = None
        self._listen()
        self.url = f"http://127.0.0.1:{self._port}"

    def answer(self, request):
        raise NotImplementedError

    @property
    def fault(self):
        return self._fault

    @fault.setter
    def fault(self, fault):
        assert fault is None or fault in FAULTS
        self._fault = fault
        if fault == "down":
            self._hang_up()
        elif self._server is None:
            self._listen()

    def stop(self):
        self._stopping.set()
        self._hang_up()

    def _listen(self):
        self._server = _Server(("127.0.0.1", self._port), _Handler)
        self._server.stand_in = self
        self._port = self._server.server_port
        Thread(target=self._server.serve_forever, daemon=True).start()

    def _hang_up(self):
        if self._server:
            self._server.hang_up()
            self._server = None

    def _reply_to(self, request):
        self.requests.append(request)
        self._stopping.wait(None if self.fault == "slow" else self.delay)
        faulty = {
            "overloaded": Reply(b"<html>Service unavailable</html>", 503),
            "rate_limited": self.rate_limited,
            "empty": Reply(self.empty),
            "garbled": Reply(b'{"results": [{"na\xff'),
            "misshapen": Reply(["not", {"what": "was documented"}]),
        }
        if self.fault in faulty:
            return faulty[self.fault]
        reply = self.script.pop(0) if self.script else self.answer(request)
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def hang_up(self):
        # Shutting the socket wakes the loop at once, which saves polling for the request to stop.
        self.socket.shutdown(socket.SHUT_RDWR)
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        stand_in = self.server.stand_in
        address = urlsplit(self.path)
        request = Request(
            service=stand_in.key,
            method=self.command,
            path=unquote(address.path),
            query=dict(parse_qsl(address.query)),
            headers={name.lower(): value for name, value in self.headers.items()},
            body=self.rfile.read(int(self.headers.get("Content-Length", 0))),
        )
        reply = stand_in._reply_to(request)
        request.finished = time.monotonic()
        try:
            self._send(stand_in, reply)
        except ConnectionError:
            return  # The client gave up waiting.

    def do_POST(self):
        self.do_GET()

    def do_HEAD(self):
        self.do_GET()

    def _send(self, stand_in, reply):
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.end_headers()
        body = b"" if self.command == "HEAD" else body[: reply.cut_after]
        while stand_in.fault == "dripping" and body and not stand_in._stopping.wait(0.1):
            self.wfile.write(body[:1])
            body = body[1:]
        self.wfile.write(body)

    def log_message(self, *_):
        pass
