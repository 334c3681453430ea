"""Open the database safely, read it consistently, and explain its failures."""

import contextlib
import pkgutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from filelock import FileLock

from docsindex.errors import StorageError

_FULL_TEXT_DAMAGE = ("docsindex_fts", "fts5", "vtable")
_DAMAGE = ("malformed", "not a database", "no such ", "not decode", *_FULL_TEXT_DAMAGE)


def data_path(name: str) -> Path:
    return settings.PROXMOX_DOC_DATA_DIR / name


def prepare_database() -> None:
    """Create or upgrade the database. Any number of processes may do so at once."""
    _require_fts5()
    with storage_errors():
        settings.PROXMOX_DOC_DATA_DIR.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.PROXMOX_DOC_DATA_DIR).close()
        with FileLock(data_path("migrate.lock")):
            applied, shipped = _applied_migrations(), _shipped_migrations()
            if any(app == "docsindex" for app, _ in applied - shipped):
                raise StorageError(
                    f"The database {_file()} was written by a newer release of proxmox-docs-mcp, "
                    "and was left as it is. Upgrade the program, or set PROXMOX_DOC_DATA_DIR to "
                    "another directory."
                )
            connection.cursor().execute("PRAGMA journal_mode=WAL").fetchall()
            if shipped - applied:
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """Let several queries see one version of the index. atomic() would take the write lock."""
    connection.cursor().execute("SAVEPOINT snapshot")
    try:
        yield
    finally:
        if connection.connection.in_transaction:
            connection.cursor().execute("RELEASE snapshot")


@contextlib.contextmanager
def storage_errors() -> Iterator[None]:
    try:
        yield
    except (Error, sqlite3.Error, OSError) as error:
        if message := explain(error):
            raise StorageError(message) from error
        raise


def explain(error: BaseException) -> str:
    """What went wrong with storage and what to do, or "" if this is no storage failure."""
    if isinstance(error, ConnectionError) or not isinstance(error, Error | sqlite3.Error | OSError):
        return ""
    folder, text = settings.PROXMOX_DOC_DATA_DIR, str(error).lower()
    code = getattr(error.__cause__ or error, "sqlite_errorname", "")
    if "disk is full" in text or "no space" in text or "quota" in text:
        return f"The disk is full. Free some space for {folder} and sync again."
    if "disk i/o error" in text:
        return f"Disk I/O error in {folder}: the disk may be full or failing. Check it and retry."
    if isinstance(error, OSError) or "readonly" in text or "unable to open" in text:
        return (
            f"Cannot write to the data directory {folder} ({error}). Make it and its files "
            "writable, or set PROXMOX_DOC_DATA_DIR to a directory that is."
        )
    if "locked" in text:
        return f"Another program keeps the database {_file()} locked. Close it and try again."
    if code == "SQLITE_CORRUPT_VTAB" or any(sign in text for sign in _FULL_TEXT_DAMAGE):
        return "The search index is damaged. Run `sync_proxmox_docs --rebuild` to mend it."
    if is_damage(error):
        return (
            f"The database {_file()} is corrupt ({error}); nothing was deleted. Stop the servers "
            "that use it, move it aside with its -wal and -shm files, and run "
            "`sync_proxmox_docs` to make a new one."
        )
    return ""


def is_damage(error: BaseException) -> bool:
    return any(sign in str(error).lower() for sign in _DAMAGE)


def shrink_journal() -> None:
    """A sync writes the whole index to the log, which busy readers keep from being reused."""
    with contextlib.suppress(Error), connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout=1000")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={patience:d}")


def _file() -> str:
    return str(connection.settings_dict["NAME"])


def _require_fts5() -> None:
    with contextlib.closing(sqlite3.connect(":memory:")) as probe:
        try:
            probe.execute("CREATE VIRTUAL TABLE probe USING fts5(text)")
        except sqlite3.OperationalError as error:
            raise StorageError(
                f"This Python's SQLite {sqlite3.sqlite_version} has no FTS5, which search needs. "
                "Use a Python from python.org, your distribution or conda-forge."
            ) from error


def _applied_migrations() -> set[tuple[str, str]]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    return set(connection.cursor().execute("SELECT app, name FROM django_migrations").fetchall())


def _shipped_migrations() -> set[tuple[str, str]]:
    """By file name, since loading the migration graph would slow every start."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }
