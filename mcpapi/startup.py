"""The work that a server begins by itself."""

import threading
import time

from django.db import connection

from docsindex.releases import Releases
from docsindex.search.semantic.service import semantic
from docsindex.sync.background import refresher

_HANDSHAKE_SECONDS = 0.5


def start_background_work() -> None:
    refresher.start_if_unusable()
    if semantic.is_on:
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def _warm_up() -> None:
    time.sleep(_HANDSHAKE_SECONDS)  # loading the model would compete with the first replies
    refresher.join()
    try:
        releases = Releases()
        for source in (releases.meant_by(""), *releases.kept_fresh()):
            semantic.request(source)
    finally:
        connection.close()
