import sqlite3

import pytest
from django.core.management import CommandError
from django.db import connection

from tests.support.calls import command, found, refusal


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE docsindex_fts_current",
        "DROP TABLE docsindex_fts_current_config",
        "DROP TABLE docsindex_fts_current_data",
        "DELETE FROM docsindex_fts_current_data",
        "UPDATE docsindex_fts_current_data SET block = x'ffffffffffffff'",
    ],
)
def test_rebuild_mends_a_damaged_search_table(indexed, damage):
    connection.cursor().execute(damage)
    connection.close()
    assert "--rebuild" in refusal("search_proxmox_docs", query="gigabytes")
    command("sync_proxmox_docs", "--rebuild")
    assert found("gigabytes") == ["zfs_cache"]
    assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_an_sqlite_without_fts5_is_named(empty, monkeypatch):
    class WithoutFts5(sqlite3.Connection):
        def execute(self, sql):
            return super().execute(sql.replace("fts5", "absent"))

    monkeypatch.setattr(sqlite3, "connect", WithoutFts5)
    with pytest.raises(CommandError, match=r"no FTS5.*Use a Python"):
        command("sync_proxmox_docs")


def test_the_models_and_the_migrations_agree(empty):
    assert "No changes" in command("makemigrations", "--check", "--dry-run")
