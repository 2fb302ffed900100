"""The part of a loopback model server that no protocol changes."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.models.script import Raw, Refuse, Script


class BrokenRuleError(Exception):
    """The request is one that the real service would refuse."""

    def __init__(self, status, message, code=None):
        self.refusal = Refuse(status, message, code)


class ModelServer(Script):
    """A context manager. `requests` holds what it answered, `violations` what broke a rule."""

    def __init__(self, *replies, delay=0):
        super().__init__(*replies)
        self.delay = delay
        self.violations = []
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.address = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def use(self, monkeypatch, *args, **options):
        """Point the product at this server."""
        for name, value in self.variables(*args, **options).items():
            monkeypatch.setenv(name, value)
        return self

    def respond(self, path, headers, body):
        """The status, the headers and the body."""
        try:
            asked = self.read(path, headers, body)
        except BrokenRuleError as broken:
            self.violations.append(broken.refusal.message)
            return self.refuse(broken.refusal)
        asked.path, asked.headers, asked.body = path, headers, body
        reply = self.answer(asked)
        self._closing.wait(self.delay)
        if isinstance(reply, Raw):
            return 200, {"Content-Type": reply.content_type}, reply.body.encode()
        return self.refuse(reply) if isinstance(reply, Refuse) else self.write(asked, reply)


def as_json(payload, status=200, **headers):
    return status, {"Content-Type": "application/json", **headers}, json.dumps(payload).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        sent = {name.lower(): value for name, value in self.headers.items()}
        status, headers, payload = self.server.model.respond(self.path, sent, body)
        with suppress(ConnectionError):  # The client may have timed out.
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(payload)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(payload)

    def log_message(self, *_):
        """Keep the tests' output quiet."""
