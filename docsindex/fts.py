"""The FTS5 tables. Each release has its own, so that one's words never skew another's ranks."""

import re
from collections.abc import Iterable

from django.db import DatabaseError, connection

from docsindex.database import is_damage
from docsindex.models import Source

_SHADOWS = ("_config", "_data", "_docsize", "_idx")


def table_name(source: Source) -> str:
    if not re.fullmatch("[a-z0-9]+", source.release):
        raise ValueError("a release's name must be fit for a table's")
    return f"docsindex_fts_{source.release}"


def create(source: Source, rows: Iterable[tuple[int, str, str, str]]) -> None:
    """Fill a new table with (chunk position, title, context, body). It stores no text itself."""
    table = table_name(source)
    with connection.cursor() as cursor:
        cursor.execute(
            f"CREATE VIRTUAL TABLE {table} USING fts5(title, context, body, content='', "
            "tokenize='porter unicode61 remove_diacritics 2')"
        )
        cursor.executemany(
            f"INSERT INTO {table}(rowid, title, context, body) VALUES (%s, %s, %s, %s)", list(rows)
        )
        cursor.execute(f"INSERT INTO {table}({table}) VALUES ('optimize')")


def drop(source: Source) -> None:
    table = table_name(source)
    with connection.cursor() as cursor:
        try:
            cursor.execute(f"DROP TABLE IF EXISTS {table}")
        except DatabaseError as error:
            if not is_damage(error):
                raise
            # SQLite opens a virtual table to drop it, so a damaged one is struck from the schema.
            cursor.execute("PRAGMA writable_schema=ON")
            cursor.execute("DELETE FROM sqlite_master WHERE name = %s", [table])
            cursor.execute("PRAGMA writable_schema=RESET")
        for shadow in _SHADOWS:
            cursor.execute(f"DROP TABLE IF EXISTS {table}{shadow}")


def phrase(words: str) -> str:
    """Quote text so that FTS5 reads no operator in it."""
    return '"' + words.replace('"', '""').replace("\0", " ") + '"'


def scores(source: Source, match: str) -> list[tuple[int, float]]:
    """(chunk position, BM25) of every chunk that matches; higher is better."""
    table = table_name(source)
    query = f"SELECT rowid, -bm25({table}, 3.0, 1.0, 1.0) FROM {table} WHERE {table} MATCH %s"
    with connection.cursor() as cursor:
        rows: list[tuple[int, float]] = cursor.execute(query, [match]).fetchall()
    return rows
