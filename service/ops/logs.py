"""The log, for people or as JSON. A line's facts come in `extra={"facts": {…}}`."""

import json
import logging
import math
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from typing import Any

from service.base.outages import cause_of, is_outage
from service.base.settings import Settings
from service.ops.scrubbing import Scrubber

# The level is for these alone. Below a warning, libraries quote whole mails, rows and SMTP commands.
OUR_LOGGERS = ("service", "worker")
CALM_SECONDS = 300  # without a database error for so long, the next one is another outage

log = logging.getLogger(__name__)


class LogFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._as_json = settings.log_format == "json"
        self._scrubber = Scrubber(settings)
        self._outage_seen_at = -math.inf

    def format(self, record: logging.LogRecord) -> str:
        head = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._scrubber.text(record.getMessage()),
        }
        facts = {name: self._clean(fact) for name, fact in getattr(record, "facts", {}).items() if fact is not None}
        error = record.exc_info[1] if record.exc_info else None
        if error and self._is_known_outage(error, record.created):
            facts["cause"], error = self._clean(cause_of(error)), None
        trace = self._scrubber.trace(error) if error else None
        if self._as_json:
            return json.dumps(head | facts | ({"traceback": trace} if trace else {}))
        words = ["{time} {level} {logger}: {message}".format(**head), *(f"{n}={fact}" for n, fact in facts.items())]
        return _one_line(" ".join(words)) + (f"\n{trace}" if trace else "")

    def _is_known_outage(self, error: BaseException, at: float) -> bool:
        """Only the first error of an outage gets a traceback."""
        if not is_outage(error):
            return False
        before, self._outage_seen_at = self._outage_seen_at, at
        return at - before < CALM_SECONDS

    def _clean(self, fact: Any) -> Any:
        return fact if isinstance(fact, int | float) else self._scrubber.text(str(fact))


def _one_line(text: str) -> str:
    """Escape control characters, so that input cannot forge a log line or control a terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


@contextmanager
def logging_to_stderr(settings: Settings) -> Iterator[None]:
    """Inside the block, all loggers, Python's warnings and threads' exceptions pass through the scrubber."""
    root = logging.getLogger()
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter(settings))
    with ExitStack() as undo:
        if not any(isinstance(other.formatter, LogFormatter) for other in root.handlers):
            root.addHandler(handler)
            undo.callback(root.removeHandler, handler)
            logging.captureWarnings(True)
            undo.callback(logging.captureWarnings, False)
        for logger in map(logging.getLogger, OUR_LOGGERS):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(settings.log_level.upper())
        undo.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = _log_fault_of_thread
        yield


def _log_fault_of_thread(fault: threading.ExceptHookArgs) -> None:
    if not isinstance(fault.exc_value, SystemExit):
        log.error("The thread %s failed", fault.thread and fault.thread.name, exc_info=fault.exc_value)
