"""What the checker found."""

from dataclasses import dataclass, field
from typing import Literal

ProblemKind = Literal[
    "unknown_command", "ambiguous", "unknown_option", "bad_value", "unknown_key", "missing_argument"
]
_TOKEN_CHARS = 120
_MOST_PROBLEMS = 100


def short(text: str, limit: int = _TOKEN_CHARS) -> str:
    return text if len(text) <= limit else text[:limit] + "..."


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    token: str
    message: str
    suggestions: list[str]
    url: str


@dataclass(frozen=True)
class Recognised:
    name: str
    read_as: str  # with prefixes and aliases spelt out
    url: str


@dataclass(frozen=True)
class Unchecked:
    token: str
    reason: str


@dataclass
class Report:
    version: str
    url: str = ""  # of the command that is being checked
    problems: list[Problem] = field(default_factory=list)
    commands: list[Recognised] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        """More problems would not fit into an answer, so checking can stop."""
        return len(self.problems) >= _MOST_PROBLEMS

    @property
    def not_in_guide(self) -> str:
        return f"not in guide {self.version}"

    def problem(self, kind: ProblemKind, token: str, message: str, suggestions: list[str]) -> None:
        self.problems.append(
            Problem(kind, short(token), short(message, 600), suggestions, self.url)
        )

    def skip(self, token: str, reason: str) -> None:
        self.unchecked.append(Unchecked(short(token), reason))
