"""Sixteen clients on `serve` for thirty seconds, with a sync in the middle."""

import itertools
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from evals.benchmark.measure import Figure, resident_mib
from evals.processes import HttpServer, Installation, await_semantic
from evals.question_sets import answerable_queries

_CLIENTS, _SECONDS = 16, 30


def load(guide: Path, data_dir: Path) -> Iterator[Figure]:
    with Installation(data_dir) as install, ThreadPoolExecutor(_CLIENTS + 1) as pool:
        install.configure(SEMANTIC="auto", RATE_LIMIT=0)
        server = install.http("serve")
        await_semantic(server, "ready")
        deadline = time.monotonic() + _SECONDS
        clients = [pool.submit(_client, server, number, deadline) for number in range(_CLIENTS)]
        memory = []
        for second in range(_SECONDS):
            if second == _SECONDS // 3:
                sync = pool.submit(install.sync, "--from-file", guide, "--force")
            time.sleep(1)
            memory.append(resident_mib(server.process))
        sync.result()
        outcomes = [outcome for client in clients for outcome in client.result()]
    yield Figure(
        f"Errors of {_CLIENTS} clients on serve", outcomes.count(False), 0, f"{len(outcomes)} calls"
    )
    early, late = statistics.median(memory[5:10]), statistics.median(memory[-5:])
    yield Figure(
        "Its memory at the end / before the sync",
        late / early,
        1.15,
        f"{late:.0f} MiB / {early:.0f} MiB",
    )


def _client(shared: HttpServer, number: int, deadline: float) -> list[bool]:
    server, outcomes = HttpServer(shared.process, shared.port), []
    with server.client:
        for query in itertools.islice(itertools.cycle(answerable_queries()), number * 7, None):
            if time.monotonic() > deadline:
                break
            try:
                for result in server.call("search_proxmox_docs", query=query)["results"][:1]:
                    outcomes.append(True)
                    server.call("read_proxmox_section", section_id=result["section_id"])
                outcomes.append(True)
            except (RuntimeError, ValueError, httpx.HTTPError):
                outcomes.append(False)
    return outcomes
