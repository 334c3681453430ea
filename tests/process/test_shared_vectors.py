import json

from evals.processes import wait_until
from tests.support.shared import model_dir


def test_servers_build_the_vectors_by_themselves_and_the_commands_use_them(offline_install):
    offline_install.configure(SEMANTIC="auto", MODEL_DIR=model_dir())
    for server in [offline_install.stdio() for _ in range(3)]:
        wait_until(lambda s=server: s.call("search_proxmox_docs", query="ARC")["mode"] == "hybrid")
    assert " 0 new passages" in offline_install.sync("--rebuild")
    printed = offline_install.run("search_proxmox_docs", "--json", "ARC").stdout
    assert json.loads(printed)["mode"] == "hybrid"
