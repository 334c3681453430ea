"""Check one documented command's words, read the way that Proxmox's option parser reads them."""

import collections
import re
import shlex
from dataclasses import replace

from docsindex.guide.parameters import Parameter
from docsindex.guide.supplement import supplement
from docsindex.reference.grammar import Command, Signature
from docsindex.reference.report import Recognised, Report, short
from docsindex.reference.shell import UNKNOWN, Word
from docsindex.reference.values import NOT_EXPANDED, check_value
from docsindex.spelling import closest

_OPTION = re.compile("(--?|[\u2013\u2014])([^=]+)(=.*)?", re.DOTALL)  # editors turn -- into a dash
_NUMBERED = re.compile(r"([a-z_-]+)(0|[1-9][0-9]{0,5})")
_MORE_WORDS = re.compile(r"\[[A-Z_]*(?:OPTIONS|ARGS)\]")


class Invocation:
    def __init__(self, report: Report, command: Command, signature: Signature) -> None:
        self._report, self._command, self._signature = report, command, signature
        self._calls_api = command.name in supplement().api_commands
        self._positionals: list[Word] = []
        self._given: dict[str, tuple[Parameter, Word | None]] = {}
        self._read_as = [command.name]
        # False once some word may stand for others: counts then prove nothing.
        self._is_certain = True

    def check(self, words: list[Word]) -> None:
        self._report.url = self._command.url
        rest = collections.deque(map(_without_usage_brackets, words))
        while rest and not self._report.is_full:
            word = rest.popleft()
            if word.text == "--":
                self._positionals += rest
                self._read_as += ["--", *map(_shown, rest)]
                break
            if _MORE_WORDS.fullmatch(word.text):
                self._doubt(word)
            elif option := _OPTION.fullmatch(word.text):
                self._option(word, option, rest)
            else:
                self._positionals.append(word)
                self._read_as.append(_shown(word))
        self._check_positionals()
        self._check_relations()
        read_as = short(" ".join(self._read_as), 1000)
        self._report.commands.append(Recognised(self._command.name, read_as, self._command.url))

    def _option(self, word: Word, match: re.Match[str], rest: collections.deque[Word]) -> None:
        typed, shown_value = word.shown.partition("=")[::2]
        value = Word(match[3][1:], shown_value, word.may_split) if match[3] else None
        parameter, spelling = self._resolve(typed, match[1], match[2].lower())
        # A boolean or a password takes the next word too, unless that is an option.
        needs_value = parameter is not None and parameter.kind not in ("boolean", "password")
        precedes_path = self._calls_api and not self._positionals and match[2] in _before_path()
        takes_next = (
            rest and not precedes_path and (needs_value or not _OPTION.fullmatch(rest[0].text))
        )
        if value is None and takes_next:
            value = rest.popleft()
            self._is_certain &= needs_value or (parameter is not None and value.is_literal)
        self._read_as += [spelling, *([_shown(value)] if value else [])]
        if parameter is None:
            return
        self._given[parameter.name] = (parameter, value)
        if needs_value and (value is None or match[3] == "="):
            message = f"{spelling} needs a value: {short(parameter.type, 300)}."
            self._report.problem("missing_argument", typed, message, list(parameter.choices[:5]))
        elif value and match[3] != "=":
            check_value(self._report, parameter, value, spelling)

    def _resolve(self, typed: str, dashes: str, name: str) -> tuple[Parameter | None, str]:
        """The option that is meant and its full spelling. An exact name wins over a prefix."""
        options, report = self._signature.options, self._report
        if self._calls_api and not self._positionals:
            self._require_path_first(typed, name)
        if UNKNOWN in name:
            self._doubt(Word(UNKNOWN, typed))
            return None, typed
        if not dashes.startswith("-"):
            message = f"{typed} starts with a typographic dash. Type two hyphens."
            report.problem("unknown_option", typed, message, self._near(name))
            return None, typed
        if name in options:
            return options[name], f"--{options[name].name}"
        numbered = _NUMBERED.fullmatch(name)
        if numbered and (family := options.get(f"{numbered[1]}[n]")):
            if family.highest_index is None or int(numbered[2]) <= family.highest_index:
                return family, f"--{name}"
            message = f"{typed} is {report.not_in_guide}: n is 0 to {family.highest_index}."
            report.problem(
                "unknown_option", typed, message, [f"--{numbered[1]}{family.highest_index}"]
            )
            return None, typed
        if self._calls_api:
            report.skip(typed, "A parameter of the API endpoint, which the guide does not list.")
            return None, typed
        return self._by_prefix(typed, name)

    def _by_prefix(self, typed: str, name: str) -> tuple[Parameter | None, str]:
        report, command = self._report, self._command.name
        options = self._signature.options
        found = [each for key, each in options.items() if key.removesuffix("[n]").startswith(name)]
        if len(found) == 1 and not found[0].name.endswith("[n]"):
            return found[0], f"--{found[0].name}"
        if found:
            spellings = sorted(_spelling(each) for each in found)[:10]
            message = (
                f"{typed} could mean several options of {command}. Spell out the one you mean."
            )
            report.problem("ambiguous", typed, message, spellings)
        else:
            message = f"The option {short(typed)} of {command} is {report.not_in_guide}."
            if any(each.kind == "array" for each in self._signature.positionals):
                message += " Put -- before a command that has options of its own."
            report.problem("unknown_option", typed, message, self._near(name))
        self._is_certain = False
        return None, typed

    def _near(self, name: str) -> list[str]:
        spellings = [_spelling(each).lstrip("-") for each in self._signature.options.values()]
        return [f"--{each}" for each in closest(name, spellings, cutoff=0)]

    def _require_path_first(self, typed: str, name: str) -> None:
        if name not in _before_path() and self._is_certain:
            path = self._signature.positionals[0].name if self._signature.positionals else "path"
            message = f"<{path}> must directly follow {self._command.name}, before {short(typed)}."
            self._report.problem("missing_argument", path, message, [])
            self._is_certain = False

    def _doubt(self, word: Word) -> None:
        self._report.skip(word.shown, NOT_EXPANDED)
        self._is_certain = False

    def _check_positionals(self) -> None:
        words, slots, report = self._positionals, self._signature.positionals, self._report
        spare = len(words) - sum(slot.is_required for slot in slots)
        has_surplus = len(words) > len(slots) and not self._signature.takes_more
        if spare < 0 or has_surplus:
            for index, word in enumerate(words):
                if word.may_split or (index >= len(slots) and word.text == UNKNOWN):
                    self._doubt(word)
        if not self._is_certain and (spare < 0 or has_surplus):
            return
        rest = collections.deque(words)
        for slot in slots:
            if rest and (slot.is_required or (spare := spare - 1) >= 0):
                self._positional(slot, rest.popleft())
            elif slot.is_required:
                usage = f"{self._command.name} {self._command.arguments}"
                message = f"<{slot.name}> is missing. Guide {report.version} has: {usage}"
                report.problem("missing_argument", slot.name, message, [f"<{slot.name}>"])
        if self._signature.takes_more:
            for word in rest:
                self._positional(slots[-1], word)
        elif rest and self._calls_api:
            report.skip(rest[0].shown, "It may belong to a parameter of the API endpoint.")
        elif rest:
            message = (
                f"A further argument {short(rest[0].shown)!r} is {report.not_in_guide}, which has: "
                f"{self._command.name} {self._command.arguments}"
            )
            named = rest[0].text.partition("=")[0]
            report.problem(
                "bad_value",
                rest[0].shown,
                message,
                self._near(named) if "=" in rest[0].text else [],
            )

    def _positional(self, slot: Parameter, word: Word) -> None:
        if slot.kind != "array":
            check_value(self._report, slot, word, f"<{slot.name}>")
        elif slot.name not in self._given:
            self._report.skip(word.shown, "These words are passed on as they are.")
        self._given[slot.name] = (slot, word)

    def _check_relations(self) -> None:
        report, signature = self._report, self._signature
        needed = {
            each.name: self._command.name
            for each in signature.options.values()
            if each.is_required and each not in signature.positionals
        }
        for name, (parameter, _) in self._given.items():
            needed |= dict.fromkeys(parameter.requires, f"--{name}")
            condition, _, wanted = parameter.only_if.partition("=")
            chooser, chosen = self._given.get(condition, (parameter, None))
            if chosen and chosen.text in chooser.choices and chosen.text != wanted:
                message = f"--{name} is {report.not_in_guide} for {chosen.text}, only for {wanted}."
                report.problem("unknown_option", f"--{name}", message, [])
        for name, needed_by in needed.items():
            # `pct restore` sets by itself the --restore that its --unique requires.
            if name not in self._given and name.lower() in signature.options and self._is_certain:
                message = f"{needed_by} requires --{name} in guide {report.version}."
                report.problem("missing_argument", name, message, [f"--{name}"])


def _without_usage_brackets(word: Word) -> Word:
    """Examples mark what is optional, as in `[--format raw]` or `a=1[,b=2]`."""

    def bare(text: str) -> str:
        text = re.sub(r"^\[(?=-)|\[(?=,)", "", text)
        return text.replace("]", "") if "[" not in text else text

    return replace(word, text=bare(word.text), shown=bare(word.shown))


def _before_path() -> list[str]:
    return supplement().options_before_api_path


def _spelling(option: Parameter) -> str:
    return "--" + option.name.replace("[n]", "0")


def _shown(word: Word) -> str:
    return shlex.quote(word.text) if word.is_literal else word.shown
