"""Words as the index sees them."""

import functools
import re
import sqlite3
import threading
import unicodedata
from importlib.resources import files

from docsindex.fts import TOKENIZER

_WORD = re.compile(r"[^\W_]+")
_stemmer_guard = threading.Lock()


def split_words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def data_lines(name: str) -> list[str]:
    lines = files("docsindex.search").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def word_list(name: str) -> frozenset[str]:
    return frozenset(" ".join(data_lines(name)).split())


STOP_WORDS = word_list("stopwords.txt")


def stems(words: list[str]) -> list[str]:
    """By FTS5's own stemmer, so that they agree with the index."""
    with _stemmer_guard:
        database = _stemmer()
        database.executemany("INSERT INTO word(rowid, text) VALUES (?, ?)", enumerate(words))
        found = dict(database.execute("SELECT doc, term FROM stem"))
        database.rollback()
    return [found.get(index, word) for index, word in enumerate(words)]


@functools.cache
def _stemmer() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.execute(f"CREATE VIRTUAL TABLE word USING fts5(text, tokenize='{TOKENIZER}')")
    database.execute("CREATE VIRTUAL TABLE stem USING fts5vocab(word, instance)")
    return database
