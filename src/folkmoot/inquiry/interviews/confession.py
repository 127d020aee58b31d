"""Why a principal made a move or made none: finds the round that is meant, and tells of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from folkmoot.core.tasks import Judge
from folkmoot.core.text import fold
from folkmoot.inquiry.interviews.conduct import Conduct
from folkmoot.inquiry.interviews.memory import Episode, Memory
from folkmoot.inquiry.interviews.motives import ANSWERS, POSTS, Motive
from folkmoot.inquiry.interviews.struggle import Struggle
from folkmoot.inquiry.interviews.telling import Line, Telling
from folkmoot.inquiry.respondents.cues import RELATED, closeness
from folkmoot.inquiry.respondents.minds import statement_place
from folkmoot.store.inquiry import Turn

_SAME_WORDS = 85
"""Out of 100: how well a quotation must match a post, allowing for slips (assumed)."""


def just_mentioned(memory: Memory, last: Turn) -> list[Episode]:
    """Their own moves in the last answer, in the order of its telling."""
    own = {deed.id: deed for deed in memory.done}
    return [own[cite] for cite in last.cites if cite in own]


@dataclass(frozen=True)
class Confession:
    tell: Telling
    motive: Motive
    last: Turn
    judge: Judge
    conduct: Conduct
    scored: bool

    @property
    def memory(self) -> Memory:
        return self.tell.memory

    def lines(self) -> list[Line]:
        """None at all, if the question turns out not to be about a move of theirs."""
        motive = self.motive
        if motive.vague and not (just_mentioned(self.memory, self.last) or self._on_topic()):
            return []
        if motive.statement and not any(map(self._is_statement, self.memory.done)):
            # Someone else's statement is asked about in the usual way.
            return [self.tell.aside("motive.no-statement")] * motive.issuing
        span, rounds = motive.span, range(self.memory.moment.rounds)
        if span and all(span.distance(round) for round in rounds) and motive.about != "delay":
            return [self.tell.aside("motive.not-yet")]
        answer: Callable[[], list[Line]] = getattr(self, f"_{motive.about}")
        return answer()

    def _move(self) -> list[Line]:
        doubts, deed = self._meant()
        if deed is None:
            if self.motive.words:
                return doubts
            return [*doubts, *replace(self, motive=replace(self.motive, span=None))._waiting()]
        return [*doubts, *self._why(deed)]

    def _silence(self) -> list[Line]:
        span, motive = self.motive.span, self.motive
        made = [x for x in self._of_kind() if not (span and span.distance(x.round))]
        made = [x for x in made if self._answers_person(x) or not motive.person]
        if not made:
            return self._waiting()
        key = "motive.did-answer" if motive.moves == ANSWERS else "motive.did-speak"
        denial = [self.tell.aside(key if made[1:] else f"{key}-once", count=len(made))]
        waits = [x for x in self.conduct.waits() if not (span and span.distance(x.round))]
        return [*denial, *(self._waiting() if waits else self._why(made[-1]))]

    def _delay(self) -> list[Line]:
        motive = self.motive
        end = motive.end or (None if motive.points_back else "first")
        if motive.moves == POSTS and end and any(map(self._is_statement, self.memory.done)):
            motive = replace(motive, statement=True)
        # "Why did you wait 12 hours?" is about the first move, wherever that fell.
        doubts, deed = replace(self, motive=replace(motive, end=end, span=None))._meant()
        if deed is None:
            return [*doubts, *replace(self, motive=replace(motive, span=None))._waiting()]
        if deed.round and (self.conduct.is_live or self.conduct.is_scheduled(deed)):
            return self._why(deed)
        since = max((x.round + 1 for x in self._of_kind() if x.round < deed.round), default=0)
        before = self.conduct.rounds[since : deed.round]
        if not before:
            return [self.tell.aside("motive.no-delay"), *self._why(deed)]
        away = sum(not each.signals["turn"] for each in before)
        waited = sum(since <= each.round < deed.round for each in self.conduct.waits())
        spent = {"away": away, "waited": waited, "busy": len(before) - away - waited}
        say, length = self.tell.say, self.tell.length
        doings = {say(f"motive.spent-{how}"): count for how, count in spent.items() if count}
        parts = say("motive.comma").join(
            say("motive.spent", length=length(count), doing=doing)
            for doing, count in doings.items()
        )
        key = "motive.delay" if len(doings) > 1 else "motive.delay-all"
        delay = self.tell.aside(key, length=length(len(before)), parts=parts, doing=min(doings))
        return [delay, *self._why(deed)]

    def _why(self, deed: Episode) -> list[Line]:
        tell = self.tell
        told = [tell.deed(deed)]
        if time := tell.o_clock(deed.round):
            told.append(Line(tell.say("motive.then", time=time), (deed.id,)))
        if self.conduct.is_scheduled(deed):
            key = "scheduled-statement" if self._is_statement(deed) else "scheduled"
            return [*told, Line(tell.say(f"motive.{key}"), (deed.id,))]
        if self.conduct.is_live:
            answered = [tell.sighting(deed.answered)] if deed.answered else []
            return [*told, *answered, Line(tell.say("motive.live"), (deed.id,))]
        return [*told, *Struggle(tell, self.conduct, deed.round, self.scored).account(deed)]

    def _waiting(self) -> list[Line]:
        """The count of their waits, and the one in which they were hardest pressed."""
        tell, motive, conduct = self.tell, self.motive, self.conduct
        if conduct.is_live:
            return [tell.aside("motive.live-silence")]
        principal = self.memory.principal
        moves = {*motive.moves, *["leak"] * ("post" in motive.moves)}
        if principal and not any(play.move in moves for play in principal.playbook):
            act = tell.say(f"motive.do-{motive.moves[0]}")
            return [Line(tell.say("motive.no-play", act=act), (f"scn-principal.{principal.id}",))]
        rounds = [x for x in conduct.rounds if not (motive.span and motive.span.distance(x.round))]
        if motive.person:
            read = {x.round for x in self.memory.seen if self.memory.author(x) == motive.person}
            if not (rounds := [each for each in rounds if each.round in read]):
                return [tell.aside("reply.stranger", name=motive.person.name)]
        if not rounds:
            return [tell.aside("motive.not-yet")]
        turns = [each for each in rounds if each.signals["turn"]]
        if not turns:
            return [Line(tell.say("motive.away"), (conduct.id(rounds[-1].round),))]
        if motive.moves == ANSWERS:
            last, turns = turns[-1], [each for each in turns if each.signals["foes"]]
            if not turns:
                return [Line(tell.say("motive.no-critics"), (conduct.id(last.round),))]
        others = {deed.round for deed in self._of_kind() if not conduct.is_scheduled(deed)}
        passed = [each for each in turns if each.round not in others]
        if not passed:
            return [tell.aside("motive.every-turn")]
        worst = max(
            passed, key=lambda x: (x.signals["foes"] > 0, x.row is None, x.signals["attack"])
        )
        counts = {"length": tell.length(len(rounds)), "turns": len(turns), "passed": len(passed)}
        tally = "motive.unanswered" if motive.moves == ANSWERS else "motive.waits"
        when, time = tell.when(worst.round), tell.o_clock(worst.round)
        example = tell.say("motive.take" if time else "motive.take-day", when=when, time=time)
        return [
            *[tell.aside(tally if turns[1:] else f"{tally}-once", **counts)] * (len(rounds) > 1),
            Line(example, (conduct.id(worst.round),)),
            *Struggle(tell, conduct, worst.round, self.scored).account(missed=motive.moves),
        ]

    def _meant(self) -> tuple[list[Line], Episode | None]:
        """The move, after any correction of what the question takes for granted."""
        motive, aside, deeds = self.motive, self.tell.aside, self._of_kind()
        doubts: list[Line] = []
        if motive.words:
            deeds = [x for x in self.memory.done if _holds(x.words, motive.words)]
            if not deeds:
                return [aside("motive.not-my-words")], None
        if not deeds:
            return [aside("motive.never", act=self.tell.say(f"motive.do-{motive.moves[0]}"))], None
        fitting = [
            deed
            for deed in deeds
            if motive.platform in (None, deed.platform)
            and (not motive.person or self._answers_person(deed))
            and (not motive.statement or self._is_statement(deed))
        ]
        if not fitting:
            doubts = [aside("motive.not-so")]
        deeds = fitting or deeds
        if span := motive.span:
            least = min(span.distance(deed.round) for deed in deeds)
            doubts = [aside("motive.not-then")] if least else doubts
            deeds = [deed for deed in deeds if span.distance(deed.round) == least]
        if motive.end:
            return doubts, deeds[0 if motive.end == "first" else -1]
        mentioned = [deed for deed in just_mentioned(self.memory, self.last) if deed in deeds]
        on_topic = [deed for deed in self._on_topic() if deed in deeds]
        both = [deed for deed in mentioned if deed in on_topic]
        written = [deed for deed in deeds if deed.words and motive.moves[0] != "repost"]
        return doubts, (both or on_topic or mentioned or written or deeds)[-1]

    def _of_kind(self) -> list[Episode]:
        return [deed for deed in self.memory.done if deed.move in self.motive.moves]

    def _on_topic(self) -> list[Episode]:
        posts = [deed for deed in self.memory.done if deed.move in POSTS and deed.words]
        texts = list(dict.fromkeys(deed.words for deed in posts))
        near = closeness(self.motive.topic, texts, self.judge)
        if near.max(initial=0) < RELATED:
            return []
        return [deed for deed in posts if deed.words == texts[near.argmax()]]

    def _answers_person(self, deed: Episode) -> bool:
        return bool(deed.answered and self.memory.author(deed.answered) == self.motive.person)

    def _is_statement(self, deed: Episode) -> bool:
        carries = deed.narrative == statement_place(self.memory.scenario)
        return carries and self.conduct.is_scheduled(deed)


def _holds(post: str, quoted: str) -> bool:
    pieces: Sequence[str] = fold(quoted).replace("…", "...").split("...")
    wanted = [piece.strip(" ,.!?。") for piece in pieces if piece.strip(" ,.!?。")]
    return bool(post and wanted) and all(
        len(piece) <= 2 * len(post) and fuzz.partial_ratio(piece, fold(post)) >= _SAME_WORDS
        for piece in wanted
    )
