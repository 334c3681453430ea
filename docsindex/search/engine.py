"""Search one release of the guide."""

import re
from dataclasses import dataclass

from docsindex import fts
from docsindex.limits import leading
from docsindex.locate import locate_section
from docsindex.models import Chunk, Source


@dataclass(frozen=True)
class Passage:
    section_id: str
    number: str
    title: str
    path: list[str]
    url: str
    text: str
    offset: int
    also_in: list[str]


@dataclass(frozen=True)
class Findings:
    results: list[Passage]
    coverage: str
    hint: str
    mode: str
    truncated: bool


def search(source: Source, query: str, limit: int, within: str) -> Findings:
    chunks = Chunk.objects.filter(source=source).select_related("section")
    if within.strip():
        top = locate_section(source, within, "within")
        chunks = chunks.filter(section__position__range=(top.position, top.last_position))
    match = " OR ".join(map(fts.phrase, dict.fromkeys(re.findall(r"\w+", query))))
    scores = dict(fts.scores(source, match)) if match else {}
    best: dict[int, int] = {}
    rows = chunks.values_list("position", "section_id")
    for position, section in sorted(rows, key=lambda row: -scores.get(row[0], 0)):
        if position in scores and len(best) < limit:
            best.setdefault(section, position)
    found = [_passage(source, chunks.get(position=position)) for position in best.values()]
    results = leading(found)
    hint = "" if results else "The guide has none of these words. Try other English terms."
    return Findings(results, "good" if results else "none", hint, "lexical", results != found)


def _passage(source: Source, chunk: Chunk) -> Passage:
    section = chunk.section
    url = source.link(section.anchor)
    return Passage(
        section.section_id, section.number, section.title, section.path, url, chunk.text,
        chunk.start, [],
    )  # fmt: skip
