from typing import Any

from django.core.management.base import BaseCommand, CommandError

from docsindex.database import prepare_database, storage_errors
from docsindex.errors import DocsError
from docsindex.sync.history import mark_interrupted_runs


class IndexCommand(BaseCommand):
    """Needs no `migrate` first, and ends with one message and exit status 1 on a known failure."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with storage_errors():
                prepare_database()
                mark_interrupted_runs()
                return super().execute(*args, **options)
        except DocsError as error:
            raise CommandError(error) from error
