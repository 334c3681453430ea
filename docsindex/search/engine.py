"""Search one release of the guide."""

import bisect
from dataclasses import dataclass
from typing import Literal

from docsindex.limits import leading
from docsindex.locate import locate_section
from docsindex.models import Source
from docsindex.search.catalog import Catalog, catalog_of
from docsindex.search.coverage import Coverage, judge
from docsindex.search.passages import Passage, passages
from docsindex.search.ranking import Ranking
from docsindex.search.semantic.service import semantic
from docsindex.search.terms import analyse


@dataclass(frozen=True)
class Findings:
    results: list[Passage]
    coverage: Coverage
    hint: str
    mode: Literal["lexical", "hybrid"]
    corrections: list[str]  # typos, as "corosnyc -> corosync"
    truncated: bool


def search(source: Source, text: str, limit: int, within: str) -> Findings:
    catalog = catalog_of(source)
    scope = _scope(source, catalog, within)
    query = analyse(source, catalog, text)
    ranking = Ranking(query, catalog, semantic.match(source, query.for_embedding))
    chosen = ranking.best(limit, scope)
    coverage, hint = judge(query, ranking, chosen, scope, narrowed=bool(within.strip()))
    found = [] if coverage == "none" else passages(source, catalog, chosen, ranking.score)
    results = leading(found)
    semantic.request(source)
    mode: Literal["lexical", "hybrid"] = "hybrid" if ranking.meaning else "lexical"
    corrections = [f"{typed} -> {meant}" for typed, meant in query.corrections.items()][:10]
    return Findings(results, coverage, hint, mode, corrections, truncated=len(results) < len(found))


def _scope(source: Source, catalog: Catalog, within: str) -> range:
    """The positions of the chunks to search."""
    if not within.strip():
        return range(len(catalog.chunks))
    top = locate_section(source, within, "within")
    return range(
        bisect.bisect_left(catalog.section_of, top.position),
        bisect.bisect_right(catalog.section_of, top.last_position),
    )
