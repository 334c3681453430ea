"""A refresh that a client asks for."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from docsindex.freshness import CHECKING_IS_OFF
from docsindex.models import SyncRun
from docsindex.releases import Releases, is_configured, ways_out
from docsindex.sync.history import sync_lock

_COOL_DOWN = timedelta(minutes=1)


@dataclass(frozen=True)
class Refresh:
    outcome: str
    message: str


def refresh_now(release: str, *, conditional: bool, skip_wait: bool) -> Refresh:
    from docsindex.sync.runner import sync_from_site

    if not is_configured(Releases().meant_by(release)):
        Releases().with_copy(release)  # a client cannot add a release
    if settings.PROXMOX_DOC_OFFLINE:
        return Refresh("skipped", CHECKING_IS_OFF)
    with sync_lock():
        source = Releases().meant_by(release)
        asked = source.last_requested_at
        if not skip_wait and asked and abs(timezone.now() - asked) < _COOL_DOWN:
            return Refresh("skipped", "The site was asked less than a minute ago. Try again later.")
        had_copy = source.has_copy
        run = sync_from_site(source, SyncRun.Trigger.TOOL, conditional=conditional)
    if run.error:
        after = "The last good copy is still served." if had_copy else ways_out(source)
        return Refresh("failed", f"{run.error} {after}")
    if run.outcome == SyncRun.Outcome.UPDATED:
        return Refresh("updated", f"Indexed guide {run.guide_version}.")
    return Refresh("unchanged", f"Guide {run.guide_version} is up to date.")
