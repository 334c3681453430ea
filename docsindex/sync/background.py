"""Refresh on use, in one background thread, so that no call waits long for the network."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from docsindex.database import explain
from docsindex.errors import DocsError
from docsindex.freshness import is_due
from docsindex.guide import PARSER_VERSION
from docsindex.models import CURRENT, Source, SyncRun
from docsindex.releases import Releases, is_configured
from docsindex.sync import failures
from docsindex.sync.history import sync_lock

logger = logging.getLogger(__name__)
SHORT_WAIT_SECONDS = 2.0
_POLL_SECONDS = 0.03
_UPGRADE_WAIT_SECONDS = 30


def is_outdated(source: Source) -> bool:
    return source.has_copy and source.parser_version < PARSER_VERSION


class Refresher:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._thread: threading.Thread | None = None
        self._failed_upgrades: set[str] = set()

    def start_if_unusable(self) -> None:
        """At start-up. A mere refresh is left to the first call, which waits briefly for it."""
        releases = Releases()
        if not all(map(self._is_usable, releases.known())):
            self._start(releases)

    def ensure_fresh(self, release: str, *, patience: float | None = None) -> None:
        """Start what is due. Wait for a missing copy, or briefly for a refresh started here."""
        releases = Releases()
        started = self._start(releases)
        source = releases.meant_by(release)
        may_arrive = source.has_copy or is_configured(source) or not releases.get(CURRENT).has_copy
        if may_arrive and not self._is_usable(source):
            longest = (
                _UPGRADE_WAIT_SECONDS if source.has_copy else settings.PROXMOX_DOC_TIMEOUT_SECONDS
            )
            self._wait(release, self._is_usable, patience or longest)
            started = source.has_copy  # a re-index goes on to the refresh, if one is due
        if started and is_due(source):
            self._wait(release, lambda latest: not is_due(latest), SHORT_WAIT_SECONDS)

    def join(self, timeout: float | None = None) -> bool:
        """Wait for the thread, and tell whether it has ended."""
        if thread := self._thread:
            thread.join(timeout)
        return not (thread and thread.is_alive())

    def _wait(self, release: str, is_done: Callable[[Source], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self.join(_POLL_SECONDS):
            if is_done(Releases().meant_by(release)):
                return

    def _is_usable(self, source: Source) -> bool:
        return source.has_copy and not self._needs_upgrade(source)

    def _needs_upgrade(self, source: Source) -> bool:
        return is_outdated(source) and source.index_id not in self._failed_upgrades

    def _pending(self, releases: Releases) -> list[str]:
        return [
            each.release for each in releases.known() if self._needs_upgrade(each) or is_due(each)
        ]

    def _start(self, releases: Releases) -> bool:
        if not self._pending(releases):
            return False
        with self._guard:
            if not self.join(0):
                return False
            thread = threading.Thread(target=self._work, name="refresh", daemon=True)
            thread.start()
            self._thread = thread
            return True

    def _work(self) -> None:
        done: set[str] = set()
        try:
            while pending := [each for each in self._pending(Releases()) if each not in done]:
                done.add(pending[0])
                self._sync(pending[0])
        except Exception:
            logger.exception("The background refresh stopped")
        finally:
            connection.close()

    def _sync(self, release: str) -> None:
        from docsindex.sync import runner  # lxml is loaded only when there is work

        try:
            with sync_lock():
                # Read again: another process may have done the work while this one waited.
                if self._needs_upgrade(source := Releases().get(release)):
                    _log(runner.rebuild(source, SyncRun.Trigger.UPGRADE))
                if is_due(source := Releases().get(release)):
                    _log(runner.sync_from_site(source, SyncRun.Trigger.AUTOMATIC))
        except (DocsError, OSError) as error:
            source = Releases().get(release)
            failures.note_failure(source, explain(error) or str(error), 0)
            failures.keep_unrecorded(source)
            logger.warning("Sync of release %s could not start: %s", release, source.last_error)
        finally:
            if is_outdated(source := Releases().get(release)):
                self._failed_upgrades.add(source.index_id)


def _log(run: SyncRun) -> None:
    level = logging.WARNING if run.error else logging.INFO
    logger.log(
        level,
        "Sync of release %s: %s. %s",
        run.release,
        run.outcome,
        run.error or run.guide_version,
    )


refresher = Refresher()
