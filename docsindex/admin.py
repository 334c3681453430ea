"""A window on the index. Nothing can be added, changed or deleted here."""

from typing import Any, NoReturn

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from docsindex.freshness import freshness_of
from docsindex.models import Chunk, Section, Source, SyncRun
from docsindex.sync.history import mark_interrupted_runs


class ReadOnlySite(admin.AdminSite):
    """A site of its own, so that Django's user and group editors are not on it."""

    site_header = site_title = "Proxmox docs MCP"
    index_title = "Read-only view of the index"
    site_url = None
    enable_nav_sidebar = False  # the lists need the width

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> NoReturn:
        raise PermissionDenied  # the changepassword command does this


site = ReadOnlySite()


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _official_link(url: str) -> str:
    return format_html('<a href="{}" rel="noreferrer">Open</a>', url)


def _preformatted(text: str) -> str:
    return format_html('<pre style="white-space: pre-wrap; margin: 0; padding: 0">{}</pre>', text)


@admin.register(SyncRun, site=site)
class SyncRunAdmin(ReadOnlyAdmin):
    list_display = [
        "started_at", "release", "trigger", "outcome", "http_status", "duration_ms",
        "guide_version", "changes", "error",
    ]  # fmt: skip
    list_filter = ["outcome", "trigger", "release"]
    exclude = ["change_report"]
    readonly_fields = ["what_changed"]

    def changes(self, run: SyncRun) -> str:
        return run.change_report.partition("\n")[0]

    def what_changed(self, run: SyncRun) -> str:
        return _preformatted(run.change_report or "-")

    def get_queryset(self, request: HttpRequest) -> QuerySet[SyncRun]:
        mark_interrupted_runs()
        return super().get_queryset(request)


@admin.register(Source, site=site)
class SourceAdmin(ReadOnlyAdmin):
    list_display = ["release", "guide_version", "last_synced_at", "fresh", "stale_reason", "page"]
    fields = [
        "release", "guide_version", "last_synced_at", "fresh", "stale_reason", "page", "url",
        "etag", "last_modified", "failures", "retry_at",
    ]  # fmt: skip

    @admin.display(boolean=True)
    def fresh(self, source: Source) -> bool:
        return not freshness_of(source).stale

    def stale_reason(self, source: Source) -> str:
        return freshness_of(source).stale_reason

    @admin.display(description="official page")
    def page(self, source: Source) -> str:
        return _official_link(source.url)


@admin.register(Section, site=site)
class SectionAdmin(ReadOnlyAdmin):
    list_display = ["number", "title", "section_id", "source", "chars", "page"]
    list_display_links = ["title"]
    list_filter = ["source"]
    list_select_related = ["source"]
    search_fields = ["section_id", "number", "title", "text"]
    fields = ["source", "section_id", "number", "place", "page", "markdown"]

    def place(self, section: Section) -> str:
        return " > ".join(section.path)

    @admin.display(description="official page")
    def page(self, section: Section) -> str:
        return _official_link(section.source.link(section.anchor))

    def markdown(self, section: Section) -> str:
        return _preformatted(section.text)


@admin.register(Chunk, site=site)
class ChunkAdmin(ReadOnlyAdmin):
    list_display = ["position", "section", "label", "beginning", "source", "page"]
    list_filter = ["source", "is_reference"]
    list_select_related = ["source", "section"]
    search_fields = ["text", "label", "section__section_id", "section__title"]
    fields = ["source", "section", "label", "start", "end", "is_reference", "page", "markdown"]

    def beginning(self, chunk: Chunk) -> str:
        return Truncator(chunk.text).chars(100)

    @admin.display(description="official page")
    def page(self, chunk: Chunk) -> str:
        return _official_link(chunk.source.link(chunk.section.anchor))

    def markdown(self, chunk: Chunk) -> str:
        return _preformatted(chunk.text)
