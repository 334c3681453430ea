"""MCP on stdin and stdout. Lines are read here, since the SDK's reader never answers a bad one."""

import contextlib
import json
import os
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import anyio
from anyio.abc import TaskGroup
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp import types
from mcp.shared.message import SessionMessage

from mcpapi.transport import jsonrpc, methods, stateless
from mcpapi.transport.server import DocsServer

_FAREWELL_SECONDS = 3  # for replies still being worked on when stdin closes


def serve_stdio() -> None:
    # The protocol gets the real stdout; any print, even a C library's, goes to stderr.
    sys.stdout.flush()
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    anyio.run(_Connection(sys.stdin.buffer, output).run)


class _Connection:
    def __init__(self, source: BinaryIO, output: BinaryIO) -> None:
        self._lines = _lines(source)
        self._output = output
        self._unanswered = 0
        # Apart from the reader's, so that calls that wait for the network never stop it.
        self._workers = anyio.CapacityLimiter(32)

    async def run(self) -> None:
        server = DocsServer(self._answer).protocol
        to_server, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
        outgoing, from_server = anyio.create_memory_object_stream[SessionMessage]()
        async with anyio.create_task_group() as tasks:
            options = server.create_initialization_options()
            tasks.start_soon(lambda: server.run(incoming, outgoing, options, stateless=True))
            tasks.start_soon(self._write_replies, from_server)
            while (line := await anyio.to_thread.run_sync(next, self._lines, None)) is not None:
                await self._receive(line, to_server, tasks)
            with anyio.move_on_after(_FAREWELL_SECONDS):
                while self._unanswered:
                    await anyio.sleep(0.01)
            tasks.cancel_scope.cancel()

    async def _answer(self, request: Any) -> types.ServerResult:
        return await anyio.to_thread.run_sync(
            methods.answer, request, abandon_on_cancel=True, limiter=self._workers
        )

    async def _receive(
        self,
        line: bytes,
        to_server: MemoryObjectSendStream[SessionMessage | Exception],
        tasks: TaskGroup,
    ) -> None:
        try:
            if len(line) > jsonrpc.MAX_MESSAGE_BYTES:
                raise jsonrpc.refusal(None, jsonrpc.INVALID_REQUEST, jsonrpc.TOO_LARGE)
            message = jsonrpc.parse_message(line)
            if not jsonrpc.is_request(message):
                return  # calls are short and change nothing, so a cancellation may be ignored
            if not (is_stateless := stateless.applies_to(message)):
                methods.typed_request(message)
        except jsonrpc.RefusalError as refusal:
            self._write(json.dumps(refusal.reply))
            return
        self._unanswered += 1
        if is_stateless:
            tasks.start_soon(self._answer_stateless, message)
        else:
            request = types.JSONRPCRequest(**jsonrpc.envelope(message))
            await to_server.send(SessionMessage(types.JSONRPCMessage(request)))

    async def _answer_stateless(self, message: jsonrpc.Message) -> None:
        reply = await anyio.to_thread.run_sync(
            stateless.reply_to, message, abandon_on_cancel=True, limiter=self._workers
        )
        self._write(json.dumps(reply))
        self._unanswered -= 1

    async def _write_replies(self, replies: MemoryObjectReceiveStream[SessionMessage]) -> None:
        async for reply in replies:
            self._write(reply.message.model_dump_json(by_alias=True, exclude_none=True))
            self._unanswered -= 1

    def _write(self, line: str) -> None:
        with contextlib.suppress(OSError):  # the client has gone, and stdin closes next
            self._output.write(line.encode() + b"\n")
            self._output.flush()


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Lines that are not blank. Of an oversized one, only enough to tell that it is."""
    while line := source.readline(jsonrpc.MAX_MESSAGE_BYTES + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(jsonrpc.MAX_MESSAGE_BYTES)
        if line.strip():
            yield line.rstrip(b"\r\n")
