import pytest

from docsindex.guide.changes import differences
from docsindex.guide.parser import parse_guide
from docsindex.origin import CURRENT_URL, archive_url
from evals.question_sets import answerable_queries
from tests.support.calls import all_pages, call, search
from tests.support.shared import real_guide


@pytest.fixture
def history(load_real):
    load_real(("9.1.2", "current"), ("9.1.3", "current"), ("8.4.2", "8"))


def changes(from_release):
    answers = all_pages("compare_proxmox_docs", from_release=from_release)
    return [
        (each["change"], each["kind"], each["name"]) for page in answers for each in page["changes"]
    ]


def test_from_8_to_9(history):
    assert {
        ("removed", "section", "GlusterFS Backend"),
        ("added", "command", "ha-manager rules add"),
    } <= set(changes("8"))
    verdicts = [
        call("check_proxmox_command", command="qm set 100 --allow-ksm 0", release=release)[
            "verdict"
        ]
        for release in ("", "8")
    ]
    assert verdicts == ["ok", "problems"]


def test_since_the_last_update(history):
    assert {
        ("changed", "section", "Remove a Cluster Node"),
        ("changed", "config_key", "datacenter.cfg crs"),
    } <= set(changes("previous"))


def test_a_guide_does_not_differ_from_itself():
    html = real_guide("9.1.3").read_bytes()
    assert differences(parse_guide(html, archive_url("9")), parse_guide(html, CURRENT_URL)) == []


def test_another_release_changes_no_search_result(load_real):
    def results():
        return [search(query)["results"] for query in answerable_queries()]

    load_real(("9.1.3", "current"))
    alone = results()
    load_real(("9.1.2", "current"), ("9.1.3", "current"), ("8.4.2", "8"))
    assert results() == alone
