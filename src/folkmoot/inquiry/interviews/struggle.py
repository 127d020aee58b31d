"""One round's competition, told in the first person. Every figure is the record's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from folkmoot.inquiry.interviews.conduct import WAIT, Conduct, move_of
from folkmoot.inquiry.interviews.memory import Episode
from folkmoot.inquiry.interviews.motives import ANSWERS
from folkmoot.inquiry.interviews.telling import Line, Telling
from folkmoot.inquiry.respondents.wording import unended
from folkmoot.minds.names import canonical
from folkmoot.minds.trace import Influence, Option, Tick
from folkmoot.minds.words import figure

_SLIGHT = 0.005
"""Less than this is printed as 0."""
_MOST_NAMED = 3
_WATCHED = "defend"
"""By the one standard watcher."""


@dataclass(frozen=True)
class Struggle:
    tell: Telling
    conduct: Conduct
    round: int
    scored: bool = False
    """Whether it is told with its scores. People give their reasons in words."""

    def account(self, deed: Episode | None = None, missed: Sequence[str] = ()) -> list[Line]:
        """Of a move; or of a wait, against the best of the `missed` moves. The reason leads."""
        won = next((o for o in self._tick.options if o.action == self._tick.action), None)
        if won is None:
            return [self._line("no-urge"), *self._feed(deed)]
        others = [o for o in self._tick.options if o is not won and o.score > 0]
        rival = next((o for o in others if move_of(o) in missed), others[0] if others else None)
        lines = []
        if missed and not any(move_of(option) in missed for option in others):
            lines.append(self._line("not-on-offer", act=self.tell.say(f"motive.do-{missed[0]}")))
        # Of a wait, the drive that matters is the one that went without.
        drive = self._tick.winner if deed else _leader(rival)
        return [
            *lines,
            *self._contest(won, rival, self._tick.winner),
            *(self._history(drive) if drive else ()),
            *self._watchers(),
            *self._feed(deed),
        ]

    def causes(self) -> list[Line]:
        """In words, what gave most strength to the drive that won, and to its chief rival."""
        say, tick = self.tell.say, self._tick
        leaders = dict.fromkeys((tick.winner, *map(_leader, tick.options)))
        lines = []
        for agent in [each for each in leaders if each and each in tick.standings][:2]:
            amounts = tick.standings[agent].model_dump(exclude={"suppressed", "losses", "by"})
            key = f"cause.{max(amounts, key=amounts.__getitem__)}"
            own = self._wish(agent) and say.get(f"{key}-{canonical(agent)}")
            lines.append(self._line("cause", agent, drive=self._name(agent), cause=own or say(key)))
        return lines

    def details(self) -> list[Line]:
        """The scores, and how each agent that backed a move came by its strength."""
        say, tick = self.tell.say, self._tick
        lines: list[Line] = []
        if won := next((o for o in tick.options if o.action == tick.action), None):
            rival = next((o for o in tick.options if o is not won and o.score > 0), None)
            lines += self._contest(won, rival, tick.winner)
        backers = {agent for option in tick.options for agent in option.backers}
        ranked = sorted(backers & tick.standings.keys(), key=lambda x: (-tick.strengths[x], x))
        for agent in ranked[: 2 * _MOST_NAMED]:
            amounts = tick.standings[agent].model_dump(exclude={"rest", "losses", "by"})
            parts = [
                say(f"motive.part-{part}", signed=_signed(amount))
                for part, amount in amounts.items()
                if abs(amount) >= _SLIGHT
            ]
            lines.append(
                self._line(
                    "made-of" if parts else "at-rest",
                    drive=self._name(agent),
                    strength=figure(tick.strengths[agent]),
                    rest=figure(tick.standings[agent].rest),
                    parts=say("motive.comma").join(parts),
                )
            )
        return lines

    @property
    def _tick(self) -> Tick:
        return self.conduct.rounds[self.round].tick

    def _feed(self, deed: Episode | None) -> Iterator[Line]:
        """With the post that they answered, or one that they let pass."""
        signals = self.conduct.rounds[self.round].signals
        foes, friends = int(signals["foes"]), int(signals["friends"])
        if not self.conduct.memory.side:
            yield self._line("feed-neutral", foes=foes)
        elif not (foes or friends):
            yield self._line("feed-quiet")
        elif self.scored:
            yield self._line("feed", foes=foes, friends=friends)
        else:
            lean = "even" if foes == friends else "against" if foes > friends else "for"
            yield self._line(f"feed-{lean}")
        if deed is None:
            yield from map(self.tell.sighting, self.conduct.hostile(self.round)[:1])
        elif deed.answered and deed.move in ANSWERS:
            yield self.tell.sighting(deed.answered)

    def _contest(self, won: Option, rival: Option | None, winner: str | None) -> Iterator[Line]:
        best = self._tick.options[0]
        is_upset = best.score > won.score
        if winner:
            strength = figure(self._tick.strengths[winner])
            key = "lucky-drive" if is_upset else "drive"
            yield self._line(key, winner, drive=self._described(winner), strength=strength)
        if is_upset:
            yield self._line("luck")
        slots = {"act": self._act(won), "score": figure(won.score)}
        if rival is None:
            yield self._line("unopposed", **slots)
            return
        backer = _leader(rival)
        yield self._line(
            "scores" if backer in (None, winner) else "scores-backed",
            backer,
            **slots,
            rival=self._act(rival),
            other=figure(rival.score),
            drive=self._described(backer or ""),
        )
        if is_upset and best is not rival and self.scored:
            yield self._line("led", act=self._act(best), score=figure(best.score))
        if self.conduct.chance and self.scored:
            odds = f"{self.conduct.odds(self.round, won):.0%}"
            yield self._line("long-shot" if is_upset else "favourite", odds=odds)
        elif not self.conduct.chance and self._tick.options[1].score == won.score:
            yield self._line("tie")

    def _history(self, agent: str) -> Iterator[Line]:
        """One sentence, so that it still names its drive when a chat model is shown it alone."""
        say, standing = self.tell.say, self._tick.standings[agent]
        streak, clauses = self.conduct.losing_streak(agent, self.round), []
        if streak:
            clauses.append(self._say("lost", agent, length=self.tell.length(len(streak))))
        if standing.pent_up >= _SLIGHT:
            clauses.append(self._say("pent-up", agent, amount=figure(standing.pent_up)))
        is_held = -standing.suppressed >= _SLIGHT
        held_in = [standing] if is_held else [each.tick.standings[agent] for each in streak]
        influences: tuple[Influence, ...] = ("suppresses", "holds")
        holders = Counter(name for own in held_in for x in influences for name in own.by.get(x, ()))
        if holders:
            by = say.listed(self._name(name) for name, _ in holders.most_common(_MOST_NAMED))
            key = "held" if is_held else "was-held"
            # An agent of the user's own is named.
            whose = None if any(map(self.conduct.given, holders)) else agent
            clauses.append(self._say(key, whose, by=by, amount=figure(-standing.suppressed)))
        if clauses:
            *firsts, last = clauses
            told = say("motive.and").join(filter(None, (say("motive.comma").join(firsts), last)))
            yield self._line("history", agent, drive=self._name(agent), told=told)

    def _watchers(self) -> Iterator[Line]:
        tick, say = self._tick, self.tell.say
        remarks = list(zip(tick.watchers, tick.observations, strict=True))
        for watcher, report in remarks[:_MOST_NAMED]:
            words = say("recall.quote", words=" ".join(report.split()))
            watched = None if self.conduct.given(watcher) else _WATCHED
            yield self._line("noticed", watched, watcher=self._name(watcher), words=words)
        for agent, standing in tick.standings.items():
            if abs(standing.watched) >= _SLIGHT:
                key = "damped" if standing.watched < 0 else "boosted"
                amount = figure(abs(standing.watched))
                yield self._line(key, agent, drive=self._name(agent), amount=amount)

    def _act(self, option: Option) -> str:
        """With its argument, where the move alone would not tell it from another."""
        move, _, rest = option.action.partition(":")
        say, rows = self.tell.say, self.conduct.memory.scenario.narratives
        act = say(f"motive.act-{move}")
        point = next((row.name for row in rows if row.id == rest.partition(":")[0]), None)
        return say("motive.act-on", act=act, point=point) if point and move != WAIT else act

    def _name(self, agent: str) -> str:
        own = agent.replace("_", " ")
        return self.tell.say.get(f"drive.{canonical(agent)}") or own

    def _described(self, agent: str) -> str:
        function = unended(" ".join(self.conduct.given_function(agent).split()))
        return self._name(agent) + self.tell.say("recall.aside", text=function) * bool(function)

    def _wish(self, agent: str | None) -> str | None:
        """What a standard drive wants, unless the user has given it another meaning."""
        if agent is None or self.conduct.given(agent).keys() & {"function", "stirred_by"}:
            return None
        return self.tell.say.get(f"wish.{canonical(agent)}")

    def _say(self, key: str, agent: str | None = None, /, **slots: object) -> str:
        """In the plainest words that there are for the agent in question."""
        say, wish = self.tell.say, self._wish(agent)
        tables = ["motive"] if self.scored else [*["wishing"] * bool(wish), "in-words", "motive"]
        table = next(each for each in tables if say.get(f"{each}.{key}"))
        return say(f"{table}.{key}", wish=wish, **slots)

    def _line(self, key: str, agent: str | None = None, /, **slots: object) -> Line:
        text = self._say(key, agent, **slots)
        return Line(text[:1].upper() + text[1:], (self.conduct.id(self.round),))


def _leader(option: Option | None) -> str | None:
    backers = option.backers.items() if option else ()
    return next((agent for agent, share in backers if share > 0), None)


def _signed(amount: float) -> str:
    return ("+" if amount > 0 else "−") + figure(abs(amount))
