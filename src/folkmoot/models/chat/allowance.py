"""Keep a cap on tokens, though what a call costs is known only when it ends."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from folkmoot.core.errors import PausedError
from folkmoot.models.chat.exchange import Reply, Request
from folkmoot.models.chat.sizes import answer_characters, most_prompt_tokens
from folkmoot.models.chat.task import estimate_tokens
from folkmoot.store.ledger import Ledger

# Assumed: some servers bill reasoning on top of the output cap, at five tokens for a visible one.
REASONING_FACTOR = 6
_LEAST_ROOM = 256


class Allowance:
    """A call starts only if the most that it could be billed fits beside those in flight."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._changed = threading.Condition()
        self._held = 0
        self._spoilt = 0
        self._prompt_factor = 1.0
        self._output_factor: float = REASONING_FACTOR
        self._reasons: bool | None = None
        self._room_bounds_reasoning = False

    @contextmanager
    def grant(self, request: Request, wanted: int, too_little: int) -> Iterator[int]:
        """Yield the room for output: `wanted`, or what is left if that beats `too_little`."""
        cap = self._ledger.budget.max_tokens
        if cap is None:
            yield wanted
            return
        with self._changed:
            while True:
                prompt = math.ceil(self._prompt_factor * most_prompt_tokens(request))
                factor = self._billed_for_room()
                left = cap - self._ledger.usage.tokens - self._held
                room = min(wanted, math.floor((left - prompt) / factor))
                if room == wanted or not self._held:
                    break
                self._changed.wait()  # Calls in flight mostly cost far less than they hold.
            least = min(wanted, max(self._least_room(request), 2 * too_little))
            if room < least:
                raise self._pause(cap, prompt + math.ceil(factor * least))
            held = prompt + math.ceil(factor * room)
            self._held += held
        try:
            yield room
        finally:
            with self._changed:
                self._held -= held
                self._changed.notify_all()

    def learn(self, request: Request, reply: Reply, room: int | None = None) -> None:
        """See how this server bills. A reply from the ledger comes with no `room`."""
        with self._changed:
            self._prompt_factor = max(
                self._prompt_factor, reply.input_tokens / most_prompt_tokens(request)
            )
            visible = estimate_tokens(reply.text)
            if reply.output_tokens:
                self._reasons = self._reasons or reply.output_tokens > 2 * visible
            if room is None:
                return
            if reply.output_tokens > room:
                self._reasons, self._room_bounds_reasoning = True, False
                self._output_factor = max(self._output_factor, reply.output_tokens / room)
            elif reply.ending == "cut" and reply.output_tokens > 2 * visible:
                self._room_bounds_reasoning = True

    def count_spoilt(self) -> None:
        """A call was cut short only because its room was shrunk, so it made no headway."""
        with self._changed:
            self._spoilt += 1

    def _billed_for_room(self) -> float:
        is_bounded = self._reasons is False or self._room_bounds_reasoning
        return 1 if is_bounded else self._output_factor

    def _has_headway(self) -> bool:
        return self._ledger.usage.calls > self._spoilt

    def _least_room(self, request: Request) -> int:
        """Rather pause than risk a cut answer, unless the command would then do nothing."""
        longest = math.ceil(answer_characters(request.schema, 1) / 2)
        return longest if self._has_headway() else min(longest, _LEAST_ROOM)

    def _pause(self, cap: int, needed: int) -> PausedError:
        spent = self._ledger.usage.tokens
        if self._has_headway():
            return PausedError(
                f"Paused at the budget of {cap:,} tokens: {spent:,} are spent, and the next call "
                f"could take {needed:,}. Run the same command again, or raise --max-tokens; "
                "finished calls are kept."
            )
        return PausedError(
            f"Paused: --max-tokens {cap} is too small for one call, so the same command will get "
            f"no further. Raise it to {spent + needed} or more."
        )
