"""The server as a client meets it."""

from collections.abc import Iterator
from pathlib import Path

from evals.benchmark.measure import Figure, medians, ratio
from evals.processes import Installation

_PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def keep_alive(_: Path, data_dir: Path) -> Iterator[Figure]:
    with Installation(data_dir) as install:
        install.configure(SEMANTIC="off")
        client = install.http().client
        (kept,) = medians([lambda: client.post("/mcp", json=_PING)], rounds=200)
        closing = {"Connection": "close"}
        (new,) = medians([lambda: client.post("/mcp", json=_PING, headers=closing)], rounds=200)
    yield ratio("runserver: a request on a kept connection / on a new one", kept, new, 1.5)
