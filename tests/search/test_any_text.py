import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.calls import command, found, read, search


@pytest.mark.parametrize(
    ("query", "section_id"),
    [
        ("How do I limit the ARC?", "zfs_cache"),
        ("/etc/pve/storage.cfg", "storage_file"),
        ('"corosync', "cluster_talk"),
        ("corosync AND OR NOT NEAR(", "cluster_talk"),
        ("corosync* ^ 😀 \x00 %s", "cluster_talk"),
        ("body:corosync'); DROP TABLE x; --", "cluster_talk"),
    ],
)
def test_operators_are_only_text(indexed, query, section_id):
    assert section_id in found(query)


@given(query=st.text(min_size=1, max_size=2000).filter(str.strip))
def test_any_text_is_a_valid_query(indexed, query):
    assert search(query)["coverage"] in ("good", "weak", "none")


def test_a_result_is_a_slice_of_its_section(indexed):
    results = search("guest network vlan tag", limit=20)["results"]
    assert results
    for result in results:
        assert read(result["section_id"], offset=result["offset"])["text"].startswith(
            result["text"]
        )


def test_within_narrows_the_search(indexed):
    assert found("network", within="2.1") == ["cluster_talk"]
    assert found("corosync", within="chapter_storage") == []


def test_the_command_prints_for_a_person_or_as_json(indexed):
    printed = command("search_proxmox_docs", "limit", "the", "ARC")
    assert "[1] Storage > ZFS Pools > Limit the ARC\nhttps://" in printed
    assert json.loads(command("search_proxmox_docs", "ARC", "--json")) == search("ARC")
