"""Tell ordinary English from names, typos and other languages."""

import functools
import gzip
import pkgutil
import unicodedata

from docsindex.search.words import word_list

_RARE = 200
_FOREIGN_FUNCTION_WORDS = word_list("foreign_words.txt")


@functools.lru_cache(maxsize=2048)
def frequency(word: str) -> int:
    """How often pyspellchecker's English corpus has the word; 0 if it is not in its dictionary."""
    counts, key = _counts(), f'"{word}": '.encode()
    start = counts.find(key)
    return 0 if start < 0 else int(counts[start : start + len(key) + 12].split()[1].rstrip(b",}"))


def is_name(word: str) -> bool:
    """A product's name or a technical term, as opposed to everyday English or a number."""
    return len(word) > 1 and word[0].isalpha() and frequency(word) < _RARE


def is_foreign(words: list[str], unknown: list[str]) -> bool:
    """`unknown` are those of the query's words that the guide never uses."""
    strange = [word for word in unknown if word.isalpha() and not frequency(word)]
    letters = "".join(strange)
    if sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters) > 1:
        return True
    signs = len(_FOREIGN_FUNCTION_WORDS.intersection(words)) + (not letters.isascii())
    if signs:
        return signs + len(strange) >= 3
    return len(strange) >= 4 and len(strange) > 0.7 * len(words)


@functools.cache
def _counts() -> bytes:
    """Searched as bytes: as a dict, the list would take ten times the memory and time."""
    return gzip.decompress(pkgutil.get_data("spellchecker", "resources/en.json.gz") or b"")
