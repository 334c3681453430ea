"""The one site that the guide may come from."""

import re

HOST = "pve.proxmox.com"
CURRENT_URL = f"https://{HOST}/pve-docs/pve-admin-guide.html"
_OFFICIAL = re.compile(rf"(?ai:https://{re.escape(HOST)})(:443)?/[\w./%?#=&~+,;@:-]*", re.ASCII)


def archive_url(release: str) -> str:
    return f"https://{HOST}/pve-docs-{release}/pve-admin-guide.html"


def is_official(url: str) -> bool:
    return _OFFICIAL.fullmatch(url) is not None
