"""Replay the recorded calls of proxmox-docs.xml on a real index: python -m evals.replay GUIDE"""

import argparse
import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from evals.processes import Installation, StdioServer

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Outcome:
    question: str
    answer: str
    found_in: list[bool]  # for each call, whether it returned the answer
    follows_leads: bool  # each section that was asked for had come up in an earlier reply

    @property
    def passed(self) -> bool:
        return self.found_in[-1] and not self.found_in[0] and self.follows_leads


def replay(server: StdioServer) -> list[Outcome]:
    recorded = json.loads((_HERE / "proxmox-docs.calls.json").read_text(encoding="utf-8"))
    pairs = ElementTree.parse(_HERE / "proxmox-docs.xml").findall("qa_pair")
    outcomes = []
    for pair, calls in zip(pairs, recorded, strict=True):
        answer, follows_leads = pair.findtext("answer", ""), True
        replies: list[str] = []
        for tool, arguments in calls:
            for name in ("section_id", "parent", "within"):
                if name in arguments and arguments[name] not in "".join(replies):
                    follows_leads = False
            reply = server.call(tool, **arguments)
            del reply["freshness"]  # its clock time could hold a numeric answer
            replies.append(json.dumps(reply, ensure_ascii=False))
        found_in = [answer in reply for reply in replies]
        outcomes.append(Outcome(pair.findtext("question", ""), answer, found_in, follows_leads))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("guide", type=Path)
    guide = parser.parse_args().guide.resolve()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder, "data")) as install:
        install.configure(OFFLINE="true", SEMANTIC="off")
        install.sync("--from-file", guide)
        outcomes = replay(install.stdio().shake_hands())
    for outcome in outcomes:
        print("ok  " if outcome.passed else f"FAIL {outcome}", outcome.answer)
    sys.exit(not all(outcome.passed for outcome in outcomes))


if __name__ == "__main__":
    main()
