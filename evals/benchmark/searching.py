"""Search in this process, against the bare operations that it is built on."""

import functools
import re
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from django.conf import settings
from django.db import connection

from docsindex import fts
from docsindex.releases import Releases
from docsindex.search.semantic.encoder import Encoder
from docsindex.search.semantic.model_files import model_paths
from docsindex.search.semantic.service import semantic
from evals.benchmark.measure import Figure, ratio, seconds
from evals.question_sets import answerable_queries
from mcpapi.tools import SEARCH


def search(_guide: Path, _data_dir: Path) -> Iterator[Figure]:
    table = fts.table_name(Releases().with_copy(""))
    encoder = Encoder(*model_paths(may_fetch=True))
    semantic.prepare("current", progress=None)

    def bare(query: str) -> None:
        match = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
        sql = f"SELECT rowid FROM {table} WHERE {table} MATCH ? ORDER BY rank LIMIT 5"
        connection.connection.execute(sql, [match]).fetchall()

    def tool(setting: str, query: str) -> None:
        settings.PROXMOX_DOC_SEMANTIC = setting
        SEARCH.call({"query": query})

    works: list[Callable[[str], object]] = [
        bare,
        functools.partial(tool, "off"),
        encoder.embed,
        functools.partial(tool, "auto"),
    ]
    samples = [
        [seconds(functools.partial(work, query)) for work in works]
        for query in answerable_queries() * 5
    ]
    fts5, lexical, embedding, hybrid = map(statistics.median, zip(*samples, strict=True))
    yield ratio("Lexical search / bare any-word FTS5 query, p50", lexical, fts5, 4)
    yield ratio(
        "Hybrid search / (lexical + query embedding), p50", hybrid, lexical + embedding, 1.3
    )
