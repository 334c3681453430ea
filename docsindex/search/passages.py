"""Widen each chosen chunk into a passage that can be used as it is."""

from collections.abc import Callable
from dataclasses import dataclass

from docsindex.models import Source
from docsindex.search.catalog import Catalog, Span

# Characters for each rank, the last for all further ones. What one leaves goes to the next.
_ALLOWANCES = (2200, 1450, 1000, 750, 650)
_LONGEST = 2800
_MOST_COPIES = 10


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


def passages(
    source: Source, catalog: Catalog, chosen: list[int], score: Callable[[int], float]
) -> list[Passage]:
    wanted = [catalog.section_of[position] for position in chosen]
    sections = {
        each.position: each for each in source.sections.filter(position__in=wanted).order_by()
    }
    results, allowance = [], 0
    shown = {catalog.chunks[position].text_key for position in chosen}
    for rank, position in enumerate(chosen):
        allowance += _ALLOWANCES[min(rank, len(_ALLOWANCES) - 1)]
        window = _widen(catalog.chunks, position, min(allowance, _LONGEST), score, shown)
        shown.update(each.text_key for each in window)
        start, end = window[0].start, window[-1].end
        allowance -= end - start
        chunk = catalog.chunks[position]
        section = sections[chunk.section]
        copies = [
            each for each in dict.fromkeys(catalog.copies[chunk.text_key]) if each != chunk.section
        ]
        results.append(
            Passage(
                section_id=section.section_id,
                number=section.number,
                title=section.title,
                path=section.path,
                url=source.link(section.anchor),
                text=section.text[start:end],
                offset=start,
                also_in=[catalog.section_ids[each] for each in copies[:_MOST_COPIES]],
            )
        )
    return results


def _widen(
    chunks: list[Span], position: int, limit: int, score: Callable[[int], float], shown: set[str]
) -> list[Span]:
    """Add the better of the two neighbours for as long as one fits."""
    first = last = position

    def fits(other: int) -> bool:
        return (
            0 <= other < len(chunks)
            and _belongs_with(chunks[position], chunks[other])
            and chunks[max(last, other)].end - chunks[min(first, other)].start <= limit
            and not (chunks[other].is_reference and chunks[other].text_key in shown)
        )

    while neighbours := list(filter(fits, (last + 1, first - 1))):
        best = max(neighbours, key=score)
        first, last = min(first, best), max(last, best)
    return chunks[first : last + 1]


def _belongs_with(chunk: Span, other: Span) -> bool:
    """An option's alphabetical neighbours have nothing to do with it."""
    if other.section != chunk.section:
        return False
    if chunk.is_reference and chunk.label:
        return other.label.partition(" ")[0] == chunk.label.partition(" ")[0]
    return True
