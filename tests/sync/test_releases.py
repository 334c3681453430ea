import pytest
from django.core.management import CommandError
from django.db import connection

from docsindex.origin import CURRENT_URL, archive_url
from tests.support import pages
from tests.support.calls import age_copies, command, found, index_page, read, refusal, status

OLD = pages.guide("8.4.2", cache_advice="Give it a walrus.")


@pytest.fixture
def archive(site, network):
    return network.get(archive_url("8")).respond(200, content=OLD)


def cited(**arguments):
    answer = read("zfs", **arguments)
    return answer["freshness"]["guide_version"], answer["url"].partition("#")[0]


def test_releases_never_mix(indexed, archive):
    command("sync_proxmox_docs", "--release", "8")
    assert cited() == cited(release="9") == ("9.1.3", CURRENT_URL)
    assert cited(release="8") == cited(release=8) == ("8.4.2", archive_url("8"))
    assert (found("walrus"), found("walrus", release="8")) == ([], ["zfs_cache"])


def test_a_release_that_is_not_indexed_says_how_to_add_it(indexed, archive):
    assert "--release 8" in refusal("read_proxmox_section", section_id="zfs", release="8")
    assert "--release 8" in refusal("refresh_proxmox_docs", release="8")
    assert not archive.called


def test_a_page_of_another_release_is_refused_even_with_force(indexed, page_file):
    with pytest.raises(CommandError, match=r"9\.1\.3, not release 8"):
        command("sync_proxmox_docs", "--release", "8", "--force", "--from-file", page_file)
    assert not read("zfs")["freshness"]["stale"]


def test_one_release_failing_does_not_stop_another(site, archive, settings):
    settings.PROXMOX_DOC_EXTRA_RELEASES = ["8"]
    site.respond(404)
    with pytest.raises(CommandError, match="404"):
        command("sync_proxmox_docs")
    assert [(each["release"], each["stale"]) for each in status()["releases"]] == [
        ("", True),
        ("8", False),
    ]


def test_the_default_release_is_fetched_by_itself(archive, settings):
    settings.PROXMOX_DOC_DEFAULT_RELEASE = "8"
    assert cited() == ("8.4.2", archive_url("8"))
    assert cited(release="9") == ("9.1.3", CURRENT_URL)


def test_a_default_release_that_is_the_current_one_needs_no_archive(site, network, settings):
    settings.PROXMOX_DOC_DEFAULT_RELEASE = "9"
    assert cited() == ("9.1.3", CURRENT_URL)
    command("sync_proxmox_docs")
    assert network.calls.call_count == site.call_count == 2


def test_a_major_number_keeps_its_meaning_when_the_page_moves_on(indexed):
    index_page(pages.guide("10.0.1"))
    assert cited(release="9") == ("9.1.3", archive_url("9"))
    assert cited() == cited(release="10") == ("10.0.1", CURRENT_URL)


def test_a_release_that_is_not_kept_fresh_says_so(indexed, archive):
    index_page(OLD, "8")
    age_copies()
    assert "EXTRA_RELEASES" in read("zfs", release="8")["freshness"]["stale_reason"]
    assert not archive.called


def test_a_release_can_be_removed(indexed):
    index_page(OLD, "8")
    command("sync_proxmox_docs", "--release", "8", "--remove")
    assert "not indexed" in refusal("read_proxmox_section", section_id="zfs", release="8")
    assert not [name for name in connection.introspection.table_names() if "fts_8" in name]
    assert found("gigabytes") == ["zfs_cache"]
    for flags in (["--remove"], ["--remove", "--release", "9"], ["--release", "8;"]):
        with pytest.raises(CommandError, match=r"(?i)release"):
            command("sync_proxmox_docs", *flags)
