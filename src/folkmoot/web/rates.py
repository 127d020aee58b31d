"""How often a user may call, and how often an address may give a wrong token."""

import math
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Hashable

from folkmoot.web.errors import RefusalError

_MINUTE = 60
_MOST_REMEMBERED = 10_000


class TooOftenError(RefusalError):
    def __init__(self, code: str, cause: str, seconds: int) -> None:
        super().__init__(429, code, f"{cause} Try again in {seconds} s.")
        self.seconds = seconds


class _Allowance:
    """A minute's worth may be spent at once, and comes back evenly."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute, self._cost = per_minute, _MINUTE / per_minute
        self._whole_at = OrderedDict[Hashable, float]()

    def wait(self, who: Hashable) -> int:
        """Seconds until one more may be spent."""
        owed = self._whole_at.get(who, -math.inf) - time.monotonic()
        return math.ceil(max(0, owed + self._cost - _MINUTE))

    def spend(self, who: Hashable) -> None:
        self._whole_at[who] = max(self._whole_at.pop(who, -math.inf), time.monotonic()) + self._cost
        if len(self._whole_at) > _MOST_REMEMBERED:
            self._whole_at.popitem(last=False)


class Rates:
    """Kept in memory, so a restart forgives all."""

    def __init__(self, requests: int, failed_sign_ins: int) -> None:
        self._requests, self._failures = _Allowance(requests), _Allowance(failed_sign_ins)
        self._wrong = deque[int](maxlen=100)
        self._lock = threading.Lock()

    def count_request(self, user: Hashable) -> None:
        with self._lock:
            if seconds := self._requests.wait(user):
                cause = f"You have sent over {self._requests.per_minute:,} requests in a minute."
                raise TooOftenError("rate", cause, seconds)
            self._requests.spend(user)

    def check_sign_in(self, address: str) -> None:
        """Before the token is looked at, or the answer would still tell a right guess."""
        with self._lock:
            if seconds := self._failures.wait(address):
                cause = "Too many wrong tokens have come from your address."
                raise TooOftenError("sign_ins", cause, seconds)

    def count_failure(self, address: str, bearer: str | None = None) -> None:
        """A script that repeats one stale `bearer` is not guessing, and counts once."""
        with self._lock:
            if bearer is not None:
                if hash(bearer) in self._wrong:
                    return
                self._wrong.append(hash(bearer))
            self._failures.spend(address)
