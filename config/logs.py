"""Keep the URL secret out of the log, and untrusted text from forging lines in it."""

import logging
import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# Also whatever stands in the secret's place: a mistyped secret gives most of it away.
_AFTER_ENDPOINT = re.compile(r"(?i)(?<=/mcp)(?:/|%2f)\S+")
_LONGEST_MESSAGE = 2000


class SafeFormatter(logging.Formatter):
    def __init__(self, fmt: str | None = None, secret: str = "") -> None:
        super().__init__(fmt)
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return self._redacted(super().format(record))  # this covers tracebacks too

    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)
        if self._secret:
            line = _AFTER_ENDPOINT.sub("/<secret>", self._redacted(line))
        return _CONTROL.sub(lambda match: repr(match[0])[1:-1], line[:_LONGEST_MESSAGE])

    def _redacted(self, text: str) -> str:
        return text.replace(self._secret, "<secret>") if self._secret else text
