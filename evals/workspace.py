"""A throw-away index for the evaluations that run in this process."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection


@contextlib.contextmanager
def scratch_index(guide: Path) -> Iterator[Path]:
    """Set Django up on a new data directory that holds this guide. Once per process."""
    with tempfile.TemporaryDirectory() as folder:
        data_dir = Path(folder, "data")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            PROXMOX_DOC_DATA_DIR=str(data_dir),
            PROXMOX_DOC_OFFLINE="false",  # the model may have to be fetched; the guide never is
            PROXMOX_DOC_TTL_SECONDS="86400",
            PROXMOX_DOC_EXTRA_RELEASES="",
            PROXMOX_DOC_RATE_LIMIT="0",
            PROXMOX_DOC_DEFAULT_RELEASE="",
            PROXMOX_DOC_LOG_LEVEL="WARNING",
        )
        django.setup()
        # The servers that are started later run in another directory.
        os.environ["PROXMOX_DOC_MODEL_DIR"] = str(
            settings.PROXMOX_DOC_MODEL_DIR or data_dir / "model"
        )
        call_command("sync_proxmox_docs", "--from-file", str(guide), stdout=sys.stderr)
        try:
            yield data_dir
        finally:
            connection.close()
