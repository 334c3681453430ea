"""The three kinds of sync. Each needs the sync lock, and returns its run whatever the outcome.

Fetching and parsing come first; one short transaction then swaps the index.
"""

import zlib

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from docsindex.errors import DownloadError, StorageError
from docsindex.guide.parser import parse_guide
from docsindex.models import Source, StoredPage, SyncRun
from docsindex.releases import official_url, sync_command
from docsindex.sync import failures, store
from docsindex.sync.acceptance import check_replacement
from docsindex.sync.download import download
from docsindex.sync.history import Attempt
from docsindex.sync.outgoing import Outgoing


def sync_from_site(
    source: Source, trigger: SyncRun.Trigger, *, conditional: bool = True, force: bool = False
) -> SyncRun:
    url = official_url(source.release)
    conditional = conditional and source.has_copy and source.url == url
    etag, last_modified = (source.etag, source.last_modified) if conditional else ("", "")
    with Attempt(source, trigger) as attempt:
        source.last_requested_at = timezone.now()
        reply = download(
            url,
            etag=etag,
            last_modified=last_modified,
            timeout=settings.PROXMOX_DOC_TIMEOUT_SECONDS,
            max_bytes=settings.PROXMOX_DOC_MAX_BYTES,
        )
        attempt.run.http_status = reply.status
        if reply.status == 200:
            source.etag, source.last_modified = reply.etag, reply.last_modified
            _adopt(attempt, source, reply.body, force=force)
        elif etag or last_modified:
            _confirm(attempt, source)
        else:
            raise DownloadError(
                "The site answered HTTP 304 Not Modified although no stored copy was named. "
                "A proxy's cache may be at fault; try again later."
            )
    return attempt.run


def sync_from_page(source: Source, html: bytes, *, force: bool = False) -> SyncRun:
    with Attempt(source, SyncRun.Trigger.FILE) as attempt:
        source.etag = source.last_modified = ""
        _adopt(attempt, source, html, force=force)
    return attempt.run


def rebuild(source: Source, trigger: SyncRun.Trigger = SyncRun.Trigger.REBUILD) -> SyncRun:
    with Attempt(source, trigger) as attempt:
        guide = parse_guide(_stored_html(source), source.url)
        with transaction.atomic():
            store.replace_index(source, guide)
            attempt.finish(SyncRun.Outcome.UPDATED, guide.version)
    return attempt.run


def _stored_html(source: Source) -> bytes:
    try:
        return source.pages.get(role=StoredPage.Role.LATEST).html
    except (StoredPage.DoesNotExist, zlib.error) as error:
        raise StorageError(
            f"The stored page is missing or damaged. Run `{sync_command(source)} --force`."
        ) from error


def _confirm(attempt: Attempt, source: Source) -> None:
    with transaction.atomic():
        failures.note_success(source)
        source.save()
        attempt.finish(SyncRun.Outcome.UNCHANGED, source.guide_version)


def _adopt(attempt: Attempt, source: Source, html: bytes, *, force: bool) -> None:
    guide = parse_guide(html, official_url(source.release))
    check_replacement(source, guide, may_shrink=force)
    is_new_text = guide.digest() != source.digest
    if not is_new_text and not force:
        _confirm(attempt, source)
        return
    compressed_html = zlib.compress(html, 1)
    outgoing = Outgoing.of(source, guide) if is_new_text else None
    report = outgoing.change_report(guide) if outgoing else ""
    with transaction.atomic():
        if outgoing:
            outgoing.keep_if_superseded()
        attempt.run.change_report = report
        failures.note_success(source)
        store.replace_index(source, guide)
        store.keep_page(source, compressed_html, is_new_text=is_new_text)
        outcome = SyncRun.Outcome.UPDATED if is_new_text else SyncRun.Outcome.UNCHANGED
        attempt.finish(outcome, guide.version)
