"""Django's development server, made fit for MCP clients."""

import io
from typing import Any

from django.core.servers.basehttp import WSGIRequestHandler, WSGIServer

from mcpapi.transport.jsonrpc import MAX_MESSAGE_BYTES


class RequestHandler(WSGIRequestHandler):
    # Headers and body are written apart, which would cost each keep-alive request 40 ms.
    disable_nagle_algorithm = True

    def handle_one_request(self) -> None:
        connection = self.rfile
        try:
            super().handle_one_request()
        finally:
            self.rfile = connection

    def parse_request(self) -> bool:
        """.NET and Java clients send their bodies in chunks, which Django would read as empty."""
        if not super().parse_request():
            return False
        if self.headers.get("Transfer-Encoding", "").lower() == "chunked":
            body = self._read_chunks()
            del self.headers["Transfer-Encoding"], self.headers["Content-Length"]
            self.headers["Content-Length"] = str(len(body))
            self.rfile = io.BytesIO(body)
        return True

    def _read_chunks(self) -> bytes:
        """Past the size limit it stops, with enough for the view to answer 413."""
        body = bytearray()
        try:
            while size := int(self.rfile.readline(1024).partition(b";")[0], 16):
                if size < 0 or len(body) > MAX_MESSAGE_BYTES:
                    raise ValueError(size)
                body += self.rfile.read(min(size, MAX_MESSAGE_BYTES + 1))
                self.rfile.readline(2)
            while self.rfile.readline(1024).strip():
                pass  # trailers
        except ValueError:
            self.close_connection = True
        return bytes(body)


class Server(WSGIServer):
    request_queue_size = 128

    def __init__(self, address: Any, _handler: Any, **options: Any) -> None:
        super().__init__(address, RequestHandler, **options)
