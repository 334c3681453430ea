"""The tools: each validates its arguments, calls one docsindex function and adds freshness."""

import dataclasses
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.conf import settings

from docsindex.database import snapshot, storage_errors
from docsindex.freshness import freshness_of
from docsindex.models import Source
from docsindex.reading import SectionList, SectionPage, list_sections, read_section
from docsindex.reference.checker import Verdict, check_command
from docsindex.reference.compare import PREVIOUS, Comparison, compare
from docsindex.reference.lookup import Matches, look_up
from docsindex.releases import Releases
from docsindex.search.engine import Findings, search
from docsindex.status import Status, index_status
from docsindex.sync.background import SHORT_WAIT_SECONDS, refresher
from docsindex.sync.history import mark_interrupted_runs
from docsindex.sync.on_request import Refresh, refresh_now
from mcpapi import arguments
from mcpapi.arguments import Arguments, ReleaseArguments, parse_arguments
from mcpapi.rate_limit import limiter

serving_stdio = threading.Event()

Answer = dict[str, Any]
A = TypeVar("A", bound=Arguments)
R = TypeVar("R", bound=ReleaseArguments)


@dataclass(frozen=True)
class Tool(Generic[A]):
    name: str
    title: str
    description: str
    arguments: type[A]
    answer: type
    run: Callable[[A], Answer]
    uses_network: bool = False

    def call(self, values: dict[str, Any]) -> Answer:
        """Raises a DocsError whose text is fit for the caller."""
        limiter.admit()
        with storage_errors():
            return self.run(parse_arguments(self.arguments, values))


def _answer(result: Any, source: Source) -> Answer:
    return {**dataclasses.asdict(result), "freshness": dataclasses.asdict(freshness_of(source))}


def _from_guide(release: str, read: Callable[[Source], object]) -> Answer:
    refresher.ensure_fresh(release)
    with snapshot():
        source = Releases().with_copy(release)
        return _answer(read(source), source)


def _reading(read: Callable[[Source, R], object]) -> Callable[[R], Answer]:
    return lambda given: _from_guide(given.release, lambda source: read(source, given))


def _status(_: Arguments) -> Answer:
    mark_interrupted_runs()
    refresher.ensure_fresh("", patience=SHORT_WAIT_SECONDS)
    with snapshot():
        source = Releases().meant_by("")
        return _answer(index_status(source), source)


def _compare(given: arguments.CompareArguments) -> Answer:
    if given.from_release != PREVIOUS:
        refresher.ensure_fresh(given.from_release)
    return _from_guide(
        given.to_release,
        lambda source: compare(source, given.from_release, given.within, given.offset),
    )


def _refresh(given: arguments.RefreshArguments) -> Answer:
    # Remote clients must not be able to make this server hammer the official site.
    is_trusted = serving_stdio.is_set() or not settings.PROXMOX_DOC_PUBLIC_URL
    result = refresh_now(
        given.release, conditional=not given.force, skip_wait=given.force and is_trusted
    )
    return _answer(result, Releases().meant_by(given.release))


SEARCH = Tool[arguments.SearchArguments](
    "search_proxmox_docs",
    "Search the Proxmox VE guide",
    "Start here for any Proxmox VE question. Returns the passages of the official Administration "
    "Guide that answer it, each with the URL to cite. Search in English, one topic a call. "
    "`coverage` says whether the guide seems to cover the question; unless it is `good`, follow "
    "`hint`. To read on, pass a result's section_id and offset to read_proxmox_section.",
    arguments.SearchArguments,
    Findings,
    _reading(lambda source, given: search(source, given.query, given.limit, given.within)),
)
READ = Tool[arguments.ReadArguments](
    "read_proxmox_section",
    "Read a section of the guide",
    "Read one section as Markdown. Use it when a search passage stops short, to follow a link "
    "within the guide, or for all steps of a procedure. Long sections come in pages: call again "
    "with next_offset until it is 0. Subsections are listed in `children`.",
    arguments.ReadArguments,
    SectionPage,
    _reading(
        lambda source, given: read_section(
            source, given.section_id, given.offset, given.max_chars, given.include_subsections
        )
    ),
)
LIST = Tool[arguments.ListArguments](
    "list_proxmox_sections",
    "List the guide's contents",
    "List the chapters, or the sections below one. Use it to see what the guide covers on a "
    "topic, or to find a section_id when search does not. `chars` is the length of a section's "
    "own text.",
    arguments.ListArguments,
    SectionList,
    _reading(lambda source, given: list_sections(source, given.parent, given.depth, given.offset)),
)
STATUS = Tool[Arguments](
    "get_proxmox_docs_status",
    "Status of the guide's copy",
    "Report which releases of the guide are indexed, how fresh each copy is, how the last sync "
    "went and whether semantic search is ready. Use it when asked about these, or after an error; "
    "every other answer already carries `freshness`.",
    Arguments,
    Status,
    _status,
)
REFRESH = Tool[arguments.RefreshArguments](
    "refresh_proxmox_docs",
    "Check for a newer guide",
    "Ask pve.proxmox.com now whether the guide has changed, and index it if so. The server does "
    "this by itself every few hours, so use it only when the user asks or an answer is stale. It "
    "changes nothing but this server's copy of the guide.",
    arguments.RefreshArguments,
    Refresh,
    _refresh,
    uses_network=True,
)
LOOK_UP = Tool[arguments.LookupArguments](
    "lookup_proxmox_reference",
    "Look up a command, option or key",
    "Get the exact reference entry (type, allowed values, default, sub-keys) when you know the "
    "name. A program gives its commands; a command its synopsis and option names; an option or "
    "key its full entry. Keys are listed under qm.conf, pct.conf, datacenter.cfg, vzdump.conf, "
    "cluster.fw, host.fw, vmid.fw, resources.cfg and rules.cfg. A miss gives near names.",
    arguments.LookupArguments,
    Matches,
    _reading(lambda source, given: look_up(source, given.name, given.offset)),
)
CHECK = Tool[arguments.CheckArguments](
    "check_proxmox_command",
    "Check a command against the guide",
    "Use before you offer any Proxmox command (qm, pct, pvesm, pveum, vzdump, ...), and on "
    "commands that the user pastes. Compares subcommands, options, values and sub-keys with the "
    "guide and suggests documented spellings. Nothing is run. `ok` means that the syntax fits as "
    "far as it could be judged (see `unchecked`), never that the command is safe.",
    arguments.CheckArguments,
    Verdict,
    _reading(lambda source, given: check_command(source, given.command)),
)
COMPARE = Tool[arguments.CompareArguments](
    "compare_proxmox_docs",
    "Compare two releases of the guide",
    "List the sections, commands, options and configuration keys that were added, removed or "
    "changed between two releases, or by the last update. Use it for upgrade questions. The whole "
    "list is long: pass a chapter or section as `within` to narrow it and to get diffs. It "
    "compares the documentation, and is no substitute for the release notes.",
    arguments.CompareArguments,
    Comparison,
    _compare,
)

_ALL: list[Tool[Any]] = [SEARCH, READ, LIST, STATUS, REFRESH, LOOK_UP, CHECK, COMPARE]
TOOLS = {tool.name: tool for tool in _ALL}
