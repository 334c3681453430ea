import contextlib
import itertools
from typing import Any

from django.core.management.base import CommandParser

from docsindex.errors import ModelError
from docsindex.limits import compact_json
from docsindex.management.base import IndexCommand
from docsindex.releases import Releases
from docsindex.search.semantic.service import semantic
from docsindex.sync.background import refresher
from mcpapi.tools import SEARCH, Answer


class Command(IndexCommand):
    help = "Search the guide."

    def run_from_argv(self, argv: list[str]) -> None:
        """Flags that are not ours, such as --net0, are part of the query."""
        ours: list[str] = []
        words: list[str] = []
        rest = iter(argv[2:])
        known = self.create_parser(*argv[:2])._option_string_actions
        for word in rest:
            if word == "--":
                words += rest
            elif action := known.get(word.partition("=")[0]):
                ours += [word, *itertools.islice(rest, action.nargs != 0 and "=" not in word)]
            else:
                words.append(word)
        super().run_from_argv([*argv[:2], *ours, "--", *words])

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("query", nargs="+", metavar="QUERY")
        parser.add_argument("--limit", type=int, default=5, help="the most passages, 1 to 20")
        parser.add_argument("--within", default="", metavar="SECTION", help="search below this")
        parser.add_argument("--release", default="", metavar="MAJOR", help="such as 8")
        parser.add_argument("--json", action="store_true", help="print the tool's answer")

    def handle(self, *args: Any, **options: Any) -> None:
        values = {name: options[name] for name in ("limit", "within", "release")}
        self._load_vectors(options["release"])
        answer = SEARCH.call({"query": " ".join(options["query"]), **values})
        self.stdout.write(compact_json(answer) if options["json"] else self._for_people(answer))
        self.stdout.flush()
        refresher.join()  # exiting would interrupt a refresh that the search has started

    def _load_vectors(self, release: str) -> None:
        """Use those that exist. Making them is left to the sync command and the servers."""
        semantic.works_in_background = False
        if semantic.is_on:
            with contextlib.suppress(ModelError):
                semantic.prepare(Releases().meant_by(release).release, progress=None)

    def _for_people(self, answer: Answer) -> str:
        lines = []
        for rank, result in enumerate(answer["results"], 1):
            lines += [self.style.MIGRATE_HEADING(f"[{rank}] {' > '.join(result['path'])}")]
            lines += [result["url"], "", result["text"].rstrip(), ""]
            if result["also_in"]:
                lines += [f"Also in: {', '.join(result['also_in'])}", ""]
        freshness = answer["freshness"]
        lines.append(
            f"Coverage: {answer['coverage']} ({answer['mode']} search). "
            f"Guide {freshness['guide_version']}, synced {freshness['last_synced_at']}."
        )
        lines += [answer["hint"]] if answer["hint"] else []
        lines += [f"Stale: {freshness['stale_reason']}"] if freshness["stale"] else []
        return "\n".join(lines)
