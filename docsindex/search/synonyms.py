"""Everyday words for the guide's terms."""

import functools
from collections.abc import Iterator

from docsindex.search.words import STOP_WORDS, data_lines, stems

_LONGEST_PHRASE = 3


def synonyms_in(words: list[str], word_stems: list[str]) -> Iterator[tuple[range, list[str]]]:
    """The positions of each run of words that has synonyms, and those synonyms."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            found = _table().get(tuple(word_stems[start:end]))
            if found and not (end == start + 1 and words[start] in STOP_WORDS):
                yield range(start, end), found


@functools.cache
def _table() -> dict[tuple[str, ...], list[str]]:
    lines = data_lines("synonyms.txt")
    words = list(set(" ".join(lines).replace(",", " ").split()))
    stem_of = dict(zip(words, stems(words), strict=True))
    table: dict[tuple[str, ...], list[str]] = {}
    for line in lines:
        left, _, right = line.partition(" = ")
        for phrase in left.split(", "):
            others = [other for other in (right or left).split(", ") if other != phrase]
            table.setdefault(tuple(stem_of[word] for word in phrase.split()), []).extend(others)
    return table
