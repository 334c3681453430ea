import os

import pytest

from tests.isolation import OUTER_ENVIRONMENT


@pytest.mark.skipif(
    os.environ.get("RUN_LIVE_PROXMOX_TESTS") != "1", reason="set RUN_LIVE_PROXMOX_TESTS=1"
)
def test_the_live_guide_syncs_and_answers(install):
    ours = {name: value for name, value in install.env.items() if name.startswith("PROXMOX_DOC_")}
    install.env = OUTER_ENVIRONMENT | ours
    assert "updated" in install.sync()
    assert "unchanged" in install.sync()
    answer = install.stdio().shake_hands().call("search_proxmox_docs", query="limit ZFS ARC memory")
    assert "sysadmin_zfs_limit_memory_usage" in [each["section_id"] for each in answer["results"]]
