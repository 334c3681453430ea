"""Check a command line or a short script against the guide's syntax."""

import re
from dataclasses import dataclass
from typing import Literal

from docsindex.guide.supplement import supplement
from docsindex.limits import leading
from docsindex.models import Source
from docsindex.reference.grammar import Grammar, Node
from docsindex.reference.invocation import Invocation
from docsindex.reference.report import Problem, Recognised, Report, Unchecked, short
from docsindex.reference.shell import Script, Word
from docsindex.reference.values import NOT_EXPANDED
from docsindex.search.synonyms import synonyms_in
from docsindex.search.words import stems
from docsindex.spelling import closest

_NOTE = (
    "Only the syntax in the guide was compared. That says nothing about whether the command is "
    "safe, or right for a given host."
)
_LEADING_KEYWORDS = frozenset({"!", "{", "do", "elif", "else", "if", "then", "until", "while"})
_NOT_COMMANDS = frozenset(
    {"}", "[", "[[", "case", "done", "esac", "fi", "for", "function", "select"}
)
_WRAPPERS = frozenset(
    {"doas", "env", "exec", "ionice", "nice", "nohup", "sudo", "time", "timeout", "watch"}
)
_WRAPPER_ARGUMENT = re.compile(r"-.*|[0-9.]+[smhd]?")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*(?:\[[^\]]*\])?\+?=")
# "# qm is the VM manager" is a comment, although it starts like a command at a root prompt.
_SENTENCE_VERBS = frozenset(
    {"and", "are", "can", "can't", "cannot", "does", "doesn't", "has", "is", "must", "needs",
     "or", "runs", "should", "was", "will", "won't"}
)  # fmt: skip


@dataclass(frozen=True)
class Verdict:
    verdict: Literal["ok", "problems", "unchecked"]
    problems: list[Problem]
    commands: list[Recognised]
    unchecked: list[Unchecked]
    note: str
    truncated: bool


def check_command(source: Source, text: str) -> Verdict:
    grammar = Grammar(source)
    report = Report(grammar.version)
    script = Script(text, lambda line: _starts_with_program(grammar, line))
    for words in script.commands:
        if report.is_full:
            break
        _check(grammar, report, _unwrapped(words))
    for marker in script.here_documents:
        report.skip(marker, "The lines of a here-document are not read.")

    all_commands, all_unchecked = (
        list(dict.fromkeys(report.commands)),
        list(dict.fromkeys(report.unchecked)),
    )
    problems = leading(report.problems, 15_000)
    commands, unchecked = leading(all_commands, 7000), leading(all_unchecked, 3500)
    truncated = (problems, commands, unchecked) != (report.problems, all_commands, all_unchecked)
    verdict: Literal["ok", "problems", "unchecked"] = "ok" if commands else "unchecked"
    return Verdict(
        "problems" if problems else verdict, problems, commands, unchecked, _NOTE, truncated
    )


def _starts_with_program(grammar: Grammar, line: str) -> bool:
    words = _unwrapped([Word(each, each) for each in line.split()[:12]])
    is_sentence = len(words) > 1 and words[1].text in _SENTENCE_VERBS
    return bool(words) and _program_name(words[0]) in grammar.programs and not is_sentence


def _program_name(word: Word) -> str:
    return word.text.rpartition("/")[2]


def _unwrapped(words: list[Word]) -> list[Word]:
    """From the program on: without keywords, assignments, and sudo or the like with its options."""
    is_wrapped, previous = False, ""
    for index, word in enumerate(words):
        is_wrapper = _program_name(word) in _WRAPPERS
        belongs_to_wrapper = previous in ("-u", "-g") or _WRAPPER_ARGUMENT.fullmatch(word.text)
        is_prefix = word.text in _LEADING_KEYWORDS or _ASSIGNMENT.match(word.text)
        if not (is_wrapper or is_prefix or (is_wrapped and belongs_to_wrapper)):
            return words[index:]
        is_wrapped, previous = is_wrapped or is_wrapper, word.text
    return []


def _check(grammar: Grammar, report: Report, words: list[Word]) -> None:
    if not words or words[0].text in _NOT_COMMANDS:
        return
    node = grammar.programs.get(_program_name(words[0]))
    if node is None:
        reason = f"Guide {grammar.version} has no synopsis for this program."
        report.skip(words[0].shown, reason if words[0].is_literal else NOT_EXPANDED)
        return
    used = 1
    # vzdump is a command and also has a `help`.
    while node and (node.command is None or (words[used:] and words[used].text in node.children)):
        report.url = node.url
        node = _subcommand(grammar, report, node, words[used] if words[used:] else None)
        used += 1
    if node is None or node.command is None:
        return
    command = grammar.commands.get(node.command.target, node.command)
    if command.form == "command":
        Invocation(report, command, grammar.signature(command)).check(words[used:])
        return
    report.commands.append(Recognised(command.name, command.name, command.url))
    for word in words[used:]:
        report.skip(word.shown, f"The guide gives no types for the arguments of {command.name}.")


def _subcommand(grammar: Grammar, report: Report, group: Node, word: Word | None) -> Node | None:
    """An exact name wins, else a unique prefix. Aliases count only when spelt in full."""
    listed = [child for child in group.children.values() if not child.is_alias]
    if word is None and group.name in grammar.programs:
        report.skip(group.name, "With no subcommand, the program only prints its usage.")
        return None
    if word is None:
        message = f"{group.name} needs a subcommand."
        report.problem("missing_argument", group.name, message, [each.name for each in listed[:10]])
        return None
    if not word.is_literal or word.text in ("COMMAND", "SUBCOMMAND"):
        report.skip(word.shown, NOT_EXPANDED)
        return None
    if word.text in group.children:
        return group.children[word.text]
    typed = f"{group.name} {word.text}"
    if word.text in supplement().unlisted_subcommands and group.name in grammar.programs:
        report.commands.append(Recognised(typed, typed, group.url))
        report.skip(typed, "Every program accepts this, but the guide has no synopsis for it.")
        return None
    found = [child for child in listed if word.text and child.name.startswith(typed)]
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{typed} could mean several commands. Spell out the one you mean."
        report.problem("ambiguous", word.text, message, [each.name for each in found[:10]])
    elif word.text.startswith("-"):
        message = f"{short(typed)} is {report.not_in_guide}: a subcommand comes first."
        report.problem("unknown_option", word.text, message, _near(grammar, group, word.text))
    else:
        message = f"The command {short(typed)} is {report.not_in_guide}."
        report.problem("unknown_command", word.text, message, _near(grammar, group, word.text))
    return None


def _near(grammar: Grammar, group: Node, typed: str) -> list[str]:
    """The same verb or a synonym (restart, reboot), here or further down; then near spellings."""
    word = [typed.lower().lstrip("-")[:100]]
    verbs = {*word, *(each for _, found in synonyms_in(word, stems(word)) for each in found)}
    below = [name for name in grammar.commands if name.startswith(group.name + " ")]
    same = sorted((name for name in below if name.rpartition(" ")[2] in verbs), key=len)
    spelt = [f"{group.name} {each}" for each in closest(word[0], group.children, cutoff=0)]
    return list(dict.fromkeys(same[:2] + spelt))[:4]
