"""The copy that an update is about to replace."""

import zlib
from collections import Counter
from dataclasses import dataclass

from docsindex.errors import PageError
from docsindex.guide.changes import differences
from docsindex.guide.diffs import render_diff
from docsindex.guide.parser import parse_guide
from docsindex.guide.structure import Guide, major_of
from docsindex.models import Source, StoredPage
from docsindex.origin import archive_url
from docsindex.releases import Releases
from docsindex.sync import store

_REPORT_CHARS = 60_000
_DIFF_CHARS = 1000


@dataclass(frozen=True)
class Outgoing:
    guide: Guide
    compressed_html: bytes
    archive: Source | None  # where it lives on, if the canonical page moves to a later release

    @classmethod
    def of(cls, source: Source, successor: Guide) -> "Outgoing | None":
        """None if there is no readable copy, which must not stop the update that mends it."""
        if not source.has_copy:
            return None
        archive = None
        if source.is_current and int(major_of(successor.version)) > int(source.major):
            archive = Releases().get(source.major)
            archive.last_synced_at = source.last_synced_at
        try:
            page = source.pages.get(role=StoredPage.Role.LATEST)
            guide = parse_guide(page.html, archive_url(source.major) if archive else source.url)
        except (StoredPage.DoesNotExist, zlib.error, PageError):
            return None
        return cls(guide, bytes(page.compressed_html), archive)

    def keep_if_superseded(self) -> None:
        """Clients that name this major release go on getting it. Call in the transaction."""
        if self.archive and not self.archive.has_copy:
            store.replace_index(self.archive, self.guide)
            store.keep_page(self.archive, self.compressed_html, is_new_text=True)

    def change_report(self, successor: Guide) -> str:
        """A summary line, a line for each change, and as many diffs as there is room for."""
        found = differences(self.guide, successor)
        counts = Counter(each.change for each in found)
        summary = ", ".join(
            f"{counts[change]} {change}" for change in ("added", "removed", "changed")
        )
        titles = [f"{each.change} {each.kind}: {each.name}" for each in found]
        room = _REPORT_CHARS - sum(map(len, titles))
        parts = [f"Since {self.guide.version}: {summary}"]
        for each, title in zip(found, titles, strict=True):
            has_diff = each.change == "changed" and room > 0
            diff = render_diff(each.old_text, each.new_text, _DIFF_CHARS)[0] if has_diff else ""
            room -= len(diff)
            parts.append(f"{title}\n{diff}".rstrip())
        return "\n\n".join(parts)[: 2 * _REPORT_CHARS]
