"""The board's slots, as the posts that a reader would see."""

from folkmoot.core.roles.performer import Seen, Turn
from folkmoot.worlds.platforms.arms import STATEMENT
from folkmoot.worlds.platforms.kernel.state import NOBODY
from folkmoot.worlds.platforms.live.run import LiveRun
from folkmoot.worlds.platforms.outcome import PLATFORMS

Turns = dict[tuple[int, int], Turn]
"""By the principal's place and the round."""


class Posts:
    """Holds for one round."""

    def __init__(self, run: LiveRun, turns: Turns) -> None:
        self._scenario, self._world, self._turns = run.scenario, run.world, turns
        self._cued = {int(cue["item"]): run.lines[cue["line"]] for cue in run.world.cast.cues}
        shelves = run.world.board.shelves
        shelved = run.world.board.bodies[shelves[0] : shelves[-1]]
        self._answered = dict(zip(shelved["reply_item"].tolist(), shelved["author"], strict=True))

    def at(self, slot: int) -> Seen:
        body, card = self._world.board.bodies[slot], self._world.board.cards[slot]
        item, author = int(body["item"]), int(body["author"])
        narrative = self._scenario.narratives[card["narrative"]]
        principal = author - self._world.rules.crowd
        turn = self._turn(slot)
        answers = self._name(self._answered[item]) if item in self._answered else ""
        if turn and turn.text and turn.target and turn.target.principal:
            answers = turn.target.author
        return Seen(
            item=item,
            author=self._name(author),
            principal=self._scenario.principals[principal].id if principal >= 0 else "",
            platform=PLATFORMS[body["platform"]],
            hour=self.hour(int(card["round"])),
            text=self._cued.get(item, narrative.text),
            votes=int(body["votes"]),
            answers=answers,
            is_repost=turn is not None and turn.move == "repost",
            is_statement=narrative.id == STATEMENT and item in self._cued,
        )

    def written_by(self, principal: int) -> list[Seen]:
        """What is on their shelves in their own words: the statement, then from the latest back."""
        board = self._world.board
        slots = range(board.shelves[2 * principal], board.shelves[2 * principal + 2])
        shelved = [self.at(slot) for slot in slots if board.bodies["item"][slot] != NOBODY]
        written = {post.text: post for post in reversed(shelved) if not post.is_repost}
        return sorted(written.values(), key=lambda post: (not post.is_statement, -post.hour))

    def hour(self, round: int) -> int:
        return round * self._scenario.clock.minutes_per_round // 60

    def _turn(self, slot: int) -> Turn | None:
        body, card = self._world.board.bodies[slot], self._world.board.cards[slot]
        if body["item"] in self._cued:
            return None
        return self._turns.get((body["author"] - self._world.rules.crowd, card["round"]))

    def _name(self, account: int) -> str:
        crowd = self._world.rules.crowd
        if account == NOBODY:
            return ""
        if account >= crowd:
            return self._scenario.principals[account - crowd].name
        segment = self._scenario.segments[self._world.accounts.people["segment"][account]]
        return f"{segment.name} #{account}"
