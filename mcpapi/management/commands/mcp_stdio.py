import os
import signal
import sys
from typing import Any

from docsindex.management.base import IndexCommand
from mcpapi.startup import start_background_work
from mcpapi.tools import serving_stdio
from mcpapi.transport.stdio import serve_stdio


class Command(IndexCommand):
    help = "Serve MCP on stdin and stdout until stdin closes. Logs go to stderr."

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a thread blocked on stdin would delay it
        serving_stdio.set()
        start_background_work()
        serve_stdio()
        # Background work survives any interruption, so the client need not wait for it.
        sys.stderr.flush()
        os._exit(0)
