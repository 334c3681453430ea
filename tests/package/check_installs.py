"""Install as users do, with no pins. It needs a package index, so `make check-package` runs it."""

import subprocess
import sys

import pytest

from evals.processes import Installation, StdioServer
from tests.isolation import OUTER_ENVIRONMENT, ROOT


def run(*command):
    subprocess.run(command, check=True, env=OUTER_ENVIRONMENT)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_program_works_from_anywhere(route, tmp_path, page_file):
    target = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        (target,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", target)

    program = [str(tmp_path / "venv/bin/proxmox-docs-mcp")]
    with Installation(tmp_path / "unused", program) as install:
        install.configure(DATA_DIR="", SEMANTIC="")
        install.env |= {
            "HOME": str(tmp_path),
            "XDG_DATA_HOME": "",
            "DJANGO_SETTINGS_MODULE": "other",
        }
        install.configure(OFFLINE="true")
        install.sync("--from-file", page_file)
        assert list(tmp_path.rglob("proxmox-docs-mcp/proxmox-docs.sqlite"))

        server = StdioServer(install.start()).shake_hands()
        assert server.call("search_proxmox_docs", query="ARC")["results"]
        assert server.call("search_proxmox_docs", query="corosnyc")["results"]
        assert "not installed" in server.call("get_proxmox_docs_status")["semantic_reason"]
        site = install.http().client
        for path in ("/healthz", "/admin/login/", "/static/admin/css/base.css"):
            assert site.get(path).status_code == 200
