"""Remembering which services have just failed, and telling that from having no network."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from planner_cli.errors import SourceError
from planner_cli.sources.net.service import Service

REST_SECONDS = 60
"""How long a failed service, or a missing network, is left alone."""
HOSTS_THAT_MEAN_NO_NETWORK = 2


class UnreachableError(SourceError):
    """No connection could be made."""


class Health:
    def __init__(self) -> None:
        self._lock = Lock()
        self._failures: dict[Service, tuple[float, SourceError]] = {}
        self._last_contact = float("-inf")
        self._calls_under_way = 0

    @contextmanager
    def calling(self) -> Iterator[None]:
        with self._lock:
            self._calls_under_way += 1
        try:
            yield
        finally:
            with self._lock:
                self._calls_under_way -= 1

    def note_contact(self) -> None:
        self._last_contact = time.monotonic()

    def note_failure(self, service: Service, error: SourceError) -> None:
        with self._lock:
            self._failures[service] = (time.monotonic(), error)

    def recent_failure(self, service: Service) -> SourceError | None:
        return self._recent_failures().get(service)

    @property
    def unreachable(self) -> list[Service]:
        failures = self._recent_failures().items()
        return [service for service, error in failures if isinstance(error, UnreachableError)]

    @property
    def has_no_network(self) -> bool:
        """Several operators are unreachable, none answered, and none may be about to."""
        operators = {service.allowance.host for service in self.unreachable}
        return (
            len(operators) >= HOSTS_THAT_MEAN_NO_NETWORK
            and not self._calls_under_way
            and time.monotonic() - self._last_contact > REST_SECONDS
        )

    def _recent_failures(self) -> dict[Service, SourceError]:
        since = time.monotonic() - REST_SECONDS
        with self._lock:
            return {key: error for key, (at, error) in self._failures.items() if at > since}
