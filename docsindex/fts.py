"""The FTS5 tables. Each release has its own, so that one's words never skew another's ranks."""

import re
from collections.abc import Iterable

from django.db import DatabaseError, connection

from docsindex.database import is_damage
from docsindex.models import Source

TOKENIZER = "porter unicode61 remove_diacritics 2"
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
            f"tokenize='{TOKENIZER}')"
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


def scores(source: Source, phrases: list[str], weight: float = 1) -> dict[int, float]:
    """BM25 by chunk position, for every chunk that has any of the phrases; higher is better."""
    if not phrases:
        return {}
    table = table_name(source)
    query = f"SELECT rowid, ? * bm25({table}, 2.0, 1.0, 1.0) FROM {table} WHERE {table} MATCH ?"
    connection.ensure_connection()
    # Django's cursor would add a Python call for each of thousands of rows.
    return dict(connection.connection.execute(query, [-weight, " OR ".join(map(_quoted, phrases))]))


def _quoted(phrase: str) -> str:
    """So that FTS5 reads no operator in it."""
    return '"' + phrase.replace('"', '""').replace("\0", " ") + '"'
