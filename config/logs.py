"""Keep untrusted text from forging log lines."""

import logging
import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LONGEST_MESSAGE = 2000


class SafeFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)[:_LONGEST_MESSAGE]
        return _CONTROL.sub(lambda match: repr(match[0])[1:-1], line)
