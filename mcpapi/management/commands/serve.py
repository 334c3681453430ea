from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.server import create_server

from docsindex.management.base import IndexCommand
from mcpapi.listening import DEFAULT_ADDRESS, announcement, loopback_address
from mcpapi.startup import start_background_work
from mcpapi.transport.jsonrpc import MAX_MESSAGE_BYTES


class Command(IndexCommand):
    help = f"Serve the site with waitress on a loopback address ({DEFAULT_ADDRESS})."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", nargs="?", default=DEFAULT_ADDRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = loopback_address(options["address"])
        try:
            server = create_server(
                get_internal_wsgi_application(),
                listen=f"{'127.0.0.1' if host == 'localhost' else host}:{port}",
                threads=8,
                ident="proxmox-docs-mcp",
                # The guard needs to see these headers, to keep forwarded requests from the admin.
                clear_untrusted_proxy_headers=False,
                # Above ours, so that the usual oversized body is refused in JSON-RPC's form.
                max_request_body_size=16 * MAX_MESSAGE_BYTES,
            )
        except OSError as error:
            raise CommandError(
                f"Cannot listen on {host}:{port}: {error}. Try another port."
            ) from error
        self.stdout.write(announcement(host, getattr(server, "effective_port", port)))
        self.stdout.flush()
        start_background_work()
        server.run()
