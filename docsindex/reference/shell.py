"""Split a script into simple commands. Nothing is run or expanded.

shlex splits each command into words. It knows no substitutions, here-documents or prompts, so
one linear pass first cuts the script into commands and masks whatever the shell would expand.
"""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field

from docsindex.errors import InputError

UNKNOWN = "\ue000"  # stands in a word's text for a variable, substitution or placeholder
_REDIRECT = "\ue001"
_MASK = re.compile("\ue000([0-9]+)\ue000")
_SHOWN_CHARS = 60

_PLACEHOLDER = r"<[A-Za-z][\w.:/|@\[\]-]{0,60}(?:[ ][\w.:/|@-]{1,30}){0,5}>|\{\{[^{}\n]{0,80}\}\}"
_EXPANSIONS = rf"""
    (?P<arithmetic>\$\(\([^\n]{{0,200}}?\)\))
  | (?P<open>\$\(|`)
  | (?P<variable>\$\{{(?:[^{{}}\n]|\{{[^{{}}\n]{{0,80}}\}}){{0,200}}\}}|\$[A-Za-z_]\w*|\$[\d@*#?$!])
  | (?P<placeholder>{_PLACEHOLDER})
  | (?P<double_quote>")
"""
_IN_DOUBLE_QUOTES = re.compile(
    rf"""(?P<continuation>\\\n) | {_EXPANSIONS} | (?P<text>\\.|[^\\"$`<{{]+|.)""",
    re.VERBOSE | re.DOTALL,
)
_UNQUOTED = re.compile(
    rf"""(?P<continuation>\\[ \t]{{0,80}}(?:\n(?:>[ ])?|\Z)) | {_EXPANSIONS}
      | (?P<escaped_quotes>\$'(?:[^'\\]|\\.){{0,2000}}')
      | (?P<single_quotes>'[^']*'?)
      | (?P<wildcard>\{{[\w.-]{{0,40}}(?:\.\.|,)[\w.,-]{{0,200}}\}}|\{{\w{{0,40}}\}}|[*?…]|\.\.\.)
      | (?P<here_document><<-?[ \t]{{0,9}}\\?(?P<mark>['"]?)(?P<delimiter>[\w.-]{{1,80}})(?P=mark))
      | (?P<process>[<>]\()
      | (?P<redirect>(?:(?<!\S)\d)?(?:&>>?|<<<|[<>]&|>>|>\||[<>]))
      | (?P<calculation>\(\([^\n]{{0,200}}?\)\))
      | (?P<separator>[\n;&|()])
      | (?P<comment>\#)
      | (?P<space>[^\S\n]+)
      | (?P<text>\\.|[\w/=,:@-]+|.)""",
    re.VERBOSE | re.DOTALL,
)
_PROMPT = re.compile(
    r"[ \t]*(?:(?P<fence>```[\w-]*[ \t]*$)|(?P<root>#[ \t]+)"
    r"|(?:[$%>]|[\w.-]{1,60}(?::[~/]\S{0,200})?[#$]"
    r"|(?:\(\S{1,40}\) )?\[?[\w.-]{1,40}@[\w.-]{1,80}(?:[: ][^\s#$]{1,200})? ?[#$%])(?:[ \t]+|$))",
    re.MULTILINE,
)
_ANY_PLACEHOLDER = re.compile(_PLACEHOLDER)


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # unquoted, with UNKNOWN where the value is not in the script
    shown: str
    may_split: bool = False  # it could become several words, or none

    @property
    def is_literal(self) -> bool:
        return UNKNOWN not in self.text


@dataclass
class _Level:
    """The script, or a substitution within it."""

    start: int = 0
    closer: str = ""
    parts: list[str] = field(default_factory=list)
    in_quotes: bool = False
    groups: list[bool] = field(default_factory=list)  # open parentheses: do they hold commands?


class Script:
    """`is_command` tells whether the rest of a line after "# " is a command, not a comment."""

    def __init__(self, text: str, is_command: Callable[[str], bool]) -> None:
        self.commands: list[list[Word]] = []
        self.here_documents: list[str] = []
        self._text = re.sub("\r\n?", "\n", text).replace(UNKNOWN, "?").replace(_REDIRECT, "?")
        self._is_command = is_command
        self._levels = [_Level()]
        self._masked: list[tuple[str, bool]] = []
        self._awaited_delimiters: list[str] = []
        self._at = 0
        self._skip_prompt()
        while self._at < len(self._text):
            self._step()
        if self._levels[-1].in_quotes:
            raise _unbalanced('a " quote')
        if self._levels[1:]:
            raise _unbalanced("a $( or ` substitution")
        self._end_command()

    def _step(self) -> None:
        level = self._levels[-1]
        match = (_IN_DOUBLE_QUOTES if level.in_quotes else _UNQUOTED).match(self._text, self._at)
        assert match  # both patterns end in "any character"
        kind, token, self._at = match.lastgroup, match[0], match.end()
        if kind == "text" or (kind == "comment" and not self._at_word_start()):
            level.parts.append(token)
        elif kind == "space":
            level.parts.append(" ")
        elif kind == "comment":
            self._at = self._line_end()
        elif kind == "double_quote":
            level.in_quotes = not level.in_quotes
            level.parts.append(token)
        elif kind == "single_quotes":
            if len(token) < 2 or not token.endswith("'"):
                raise _unbalanced("a ' quote")
            level.parts.append(_ANY_PLACEHOLDER.sub(lambda found: self._mask(found[0]), token))
        elif kind == "variable":
            level.parts.append(self._mask(token, may_split=not level.in_quotes or "@" in token))
        elif kind in ("arithmetic", "placeholder", "escaped_quotes", "wildcard"):
            level.parts.append(self._mask(token, may_split=kind == "wildcard"))
        elif token == level.closer and not level.groups and not level.in_quotes:
            self._close_substitution()
        elif kind in ("open", "process"):
            self._levels.append(_Level(match.start(), "`" if token == "`" else ")"))
        elif kind == "here_document":
            self._awaited_delimiters.append(match["delimiter"])
        elif kind == "redirect":
            level.parts.append(f" {_REDIRECT} ")
        elif kind == "separator":
            self._separate(token)

    def _separate(self, token: str) -> None:
        level = self._levels[-1]
        opens_group = self._at_word_start()
        if (token == "(" and not opens_group) or (token == ")" and not level.groups):
            level.parts.clear()  # the name of a function or an array, or a pattern of `case`
        self._end_command()
        if token == "(":
            level.groups.append(opens_group)
        elif token == ")" and level.groups:
            level.groups.pop()
        elif token == "\n":
            self._skip_here_documents()
            self._skip_prompt()

    def _close_substitution(self) -> None:
        self._end_command()
        start = self._levels.pop().start
        shown = self._text[start : min(self._at, start + _SHOWN_CHARS)]
        outer = self._levels[-1]
        outer.parts.append(self._mask(shown, may_split=not outer.in_quotes))

    def _end_command(self) -> None:
        level = self._levels[-1]
        tokens = shlex.split("".join(level.parts)) if level.parts else []
        level.parts.clear()
        words = [
            self._word(token)
            for before, token in zip(["", *tokens], tokens, strict=False)
            if _REDIRECT not in (before, token)
        ]
        if words and level.groups[-1:] != [False]:
            self.commands.append(words)

    def _mask(self, shown: str, *, may_split: bool = False) -> str:
        self._masked.append((shown, may_split))
        return f"{UNKNOWN}{len(self._masked) - 1}{UNKNOWN}"

    def _word(self, token: str) -> Word:
        shown = _MASK.sub(lambda found: self._masked[int(found[1])][0], token)
        may_split = any(self._masked[int(number)][1] for number in _MASK.findall(token))
        return Word(_MASK.sub(UNKNOWN, token), shown, may_split)

    def _at_word_start(self) -> bool:
        parts = self._levels[-1].parts
        return not parts or parts[-1] in (" ", f" {_REDIRECT} ")

    def _line_end(self) -> int:
        end = self._text.find("\n", self._at)
        return len(self._text) if end < 0 else end

    def _skip_prompt(self) -> None:
        prompt = _PROMPT.match(self._text, self._at)
        if prompt and (
            not prompt["root"] or self._is_command(self._text[prompt.end() : self._line_end()])
        ):
            self._at = prompt.end()

    def _skip_here_documents(self) -> None:
        for delimiter in self._awaited_delimiters:
            self.here_documents.append(f"<<{delimiter}")
            while self._at < len(self._text):
                line = self._text[self._at : self._line_end()]
                self._at = min(self._at + len(line) + 1, len(self._text))
                if line.strip() == delimiter:
                    break
        self._awaited_delimiters.clear()


def _unbalanced(what: str) -> InputError:
    return InputError(
        f"command: {what} is never closed (unbalanced quotes). Close it and send the command again."
    )
