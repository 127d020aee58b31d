"""Answers by rule and quotation, for back ends that cannot write."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from folkmoot.core.tasks import Judge
from folkmoot.inquiry.interviews.intents import Ask, read_question
from folkmoot.inquiry.interviews.memory import Episode
from folkmoot.inquiry.interviews.telling import Line, Telling
from folkmoot.inquiry.respondents.cues import RELATED, closeness, concern_closeness
from folkmoot.inquiry.respondents.minds import CONVINCING, NOTICEABLE
from folkmoot.store.inquiry import Turn
from folkmoot.worlds.platforms.arms import STATEMENT
from folkmoot.worlds.platforms.scenario import Concern

_POSTS = ("post", "reply", "quote", "repost")
_FEW = 2


def reply(telling: Telling, question: str, history: Sequence[Turn], judge: Judge) -> Turn:
    memory = telling.memory
    last = history[-1] if history else Turn("", "", ())
    said: list[Line] = []
    for ask in read_question(question, memory.principal, telling.roster, judge):
        lines = _Replier(telling, ask, last, judge).lines()
        said += [line for line in lines if line not in said]
        points = tuple(dict.fromkeys(x.narrative for x in lines if x.narrative is not None))
        if ask.intent in ("source", "bare_why", "more") and last.intent:
            last = replace(last, points=points or last.points)
        else:
            last = replace(last, intent=ask.intent, points=points)
        last = replace(last, cites=tuple(dict.fromkeys(c for line in said for c in line.cites)))
    return replace(last, question=question, answer=telling.say.joined(line.text for line in said))


@dataclass(frozen=True)
class _Replier:
    """A method for each intent."""

    tell: Telling
    ask: Ask
    last: Turn
    judge: Judge

    def lines(self) -> list[Line]:
        answer: Callable[[], list[Line]] = getattr(self, f"_{self.ask.intent}")
        return answer()

    def _identity(self) -> list[Line]:
        tell = self.tell
        cares = [tell.concern(c, "reply.cares") for c in tell.memory.concerns[:1]]
        return [tell.identity(), *(tell.passages()[:1] or cares), tell.stance()]

    def _stance(self) -> list[Line]:
        if self.ask.topic and (about := self._on_topic()):
            return [self.tell.stance(), *about] if self.ask.on_proposal else about
        if self.ask.topic and not self._near_proposal():
            return [self.tell.aside("reply.outside")]
        return [self.tell.stance(), *self._reasons(_FEW if self.ask.intent == "why" else 1)]

    _why = _stance

    def _unknown(self) -> list[Line]:
        if about := self._on_topic():
            return [self.tell.aside("reply.nearest"), *about]
        return [self.tell.aside("reply.outside")]

    def _beyond(self) -> list[Line]:
        return [self.tell.aside("reply.beyond"), self.tell.stance()]

    def _reasons(self, most: int, skip: Sequence[int] = ()) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if passages := [x for x in tell.passages() if x.cites[0] not in self._told(skip)][:most]:
            return passages
        if memory.side:
            found = [n for n in memory.pulling(memory.side) if n not in skip][:most]
            keys = ("reply.reason", "reply.another")[bool(skip) :] * most
            lines = [self._moved_by(n, key) for n, key in zip(found, keys, strict=False)]
        else:
            sides = (memory.pulling(1)[:1], memory.pulling(-1)[:1])
            lines = [
                self._moved_by(n, key)
                for found, key in zip(sides, ("reply.pro", "reply.con"), strict=True)
                for n in found
                if n not in skip
            ]
        if not lines and not skip:
            lines = [tell.aside("reply.own-view" if memory.met else "reply.not-followed")]
        if most > 1 or not lines or lines[0].narrative is None:
            lines += [tell.concern(concern) for concern in memory.concerns[:1]]
        return lines

    def _told(self, skip: Sequence[int]) -> Sequence[str]:
        return self.last.cites if skip or self.ask.intent in ("more", "bare_why") else ()

    def _moved_by(self, narrative: int, key: str) -> Line:
        memory = self.tell.memory
        kind = "statement" if narrative == memory.statement else "argument"
        if memory.appeal(narrative) < 0:
            key = "reply.put-off"
        return self.tell.argument(narrative, key, thing=self.tell.say(f"reply.the-{kind}"))

    def _wrote(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        posts = [deed for deed in memory.done if deed.move in _POSTS]
        if not posts:
            return [tell.aside("reply.no-posts"), *map(tell.deed, _distinct(memory.done)[:_FEW])]
        wanted = self._narratives_on_topic()
        chosen = [deed for deed in posts if deed.narrative in wanted] or posts
        shown = _distinct(sorted(chosen, key=lambda deed: deed.move == "repost"))[: _FEW + 1]
        count = "reply.posted-once" if len(posts) == 1 else "reply.posted"
        lines = [tell.aside(count, count=len(posts))]
        lines += map(tell.deed, sorted(shown, key=lambda deed: deed.round))
        if not memory.principal and any(deed.move != "repost" for deed in shown):
            lines.append(tell.aside("reply.no-words"))
        if self.ask.wants_reason:
            lines += self._why_argued(shown[0].narrative)
        return lines

    def _reacted(self) -> list[Line]:
        done = sorted(self.tell.memory.done, key=lambda deed: deed.move in (*_POSTS, "search"))
        lines = [self.tell.deed(deed) for deed in _distinct(done)[: _FEW + 1]]
        return lines or [self.tell.aside("reply.did-nothing")]

    def _heard(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if self.ask.topic:
            sources = [memory.source(narrative) for narrative in self._narratives_on_topic()]
            if found := [source for source in sources if source][:_FEW]:
                return [*map(tell.sighting, found), tell.verdict(found[-1].narrative)]
            return [tell.aside("reply.not-heard")]
        if not memory.seen:
            return [tell.aside("reply.saw-nothing")]
        count = "reply.saw-one" if len(memory.seen) == 1 else "reply.saw"
        return [tell.aside(count, count=len(memory.seen)), *self._most_seen(())]

    def _most_seen(self, skip: Sequence[int]) -> list[Line]:
        memory = self.tell.memory
        often = sorted(memory.met, key=lambda narrative: -memory.minds.readings[0, narrative])
        sources = [found for n in often if n not in skip and (found := memory.source(n))]
        return [self.tell.sighting(x) for x in sorted(sources[: _FEW + 1], key=lambda x: x.round)]

    def _person(self) -> list[Line]:
        tell, memory, person = self.tell, self.tell.memory, self.ask.person
        theirs = [episode for episode in memory.seen if memory.author(episode) == person]
        assert person is not None
        if not theirs:
            if memory.statement is not None and memory.moment.speaker == person.id:
                return self._statement()
            told = [x for x in tell.passages() if person.name in x.text]
            return [tell.aside("reply.stranger", name=person.name), *told[:1]]
        shown = _distinct(sorted(theirs, key=lambda episode: not episode.words))[:_FEW]
        return [x for each in shown for x in (tell.sighting(each), tell.verdict(each.narrative))]

    def _voices(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        named = [episode for episode in memory.seen if memory.author(episode)]
        if not named:
            return [tell.aside("reply.no-voices")]
        best = max(named, key=lambda episode: memory.minds.warmth[0, episode.narrative])
        if memory.minds.warmth[0, best.narrative] <= 0:
            return [tell.aside("reply.no-ally"), tell.sighting(best)]
        return [tell.aside("reply.ally", name=tell.who(best)), tell.sighting(best)]

    def _opponents(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if not memory.side:
            return [tell.stance(), *self._reasons(1)]
        theirs = [n for n in memory.met if memory.minds.stances[n] * memory.side < 0]
        if not theirs:
            return [tell.aside("reply.no-opponents")]
        return [tell.argument(theirs[0], "reply.their-case"), tell.verdict(theirs[0])]

    def _statement(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        statement = memory.statement
        if statement is None:
            rest = self._person() if self.ask.person else [tell.stance()]
            return [tell.aside("reply.no-statement"), *rest]
        if memory.who == memory.moment.speaker:
            mine = [deed for deed in memory.done if deed.narrative == statement]
            return [tell.aside("reply.my-statement"), *map(tell.deed, mine[:1])]
        source = memory.source(statement)
        lines = [*([tell.sighting(source)] if source else []), tell.verdict(statement)]
        rows = memory.scenario.narratives
        for objection in [n for n in memory.met if rows[n].prompted_by == STATEMENT][:1]:
            if memory.appeal(objection) > CONVINCING:
                lines.append(tell.argument(objection, "reply.objection"))
        return [*lines, tell.movement()] if not memory.principal else lines

    def _changed(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        shift = memory.opinions[-1] - memory.opinions[0]
        movement = tell.movement()
        if memory.principal or (abs(shift) < NOTICEABLE and memory.side == memory.first_side):
            return [movement, tell.aside("reply.unswayed" if memory.seen else "reply.saw-nothing")]
        causes = memory.pulling(1 if shift > 0 else -1)[:1]
        return [movement, *(x for n in causes for x in self._cause(n))]

    def _cause(self, narrative: int) -> list[Line]:
        return [self._moved_by(narrative, "reply.cause"), self.tell.verdict(narrative)]

    def _worry(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if self.ask.topic and (about := self._on_topic()):
            return about
        if not memory.concerns:
            return [tell.aside("reply.no-worries"), tell.stance()]
        first, *others = memory.concerns
        lines = [tell.concern(first, "reply.worry")]
        lines += [tell.argument(n, "reply.fed-by") for n in self._speaking_to(first)[:1]]
        return lines + [tell.concern(concern, "reply.also-worry") for concern in others[:1]]

    def _speaking_to(self, concern: Concern) -> list[int]:
        """Arguments that they know and like for its sake, those of their own side first."""
        memory = self.tell.memory
        found = [n for n in memory.met if memory.appeal(n) > CONVINCING]
        found = [n for n in found if memory.touched(n) == concern]
        return sorted(found, key=lambda n: memory.minds.stances[n] * memory.side < 0)

    def _persuade(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if memory.principal:
            return [tell.aside("reply.committed"), tell.stance(), *self._reasons(1)]
        key = "reply.keep-me" if memory.side > 0 else "reply.win-me"
        lines = [tell.concern(concern, key) for concern in memory.concerns[:1]]
        tempting = [n for n in memory.pulling(-memory.side or 1) if memory.appeal(n) > CONVINCING]
        if tempting:
            return [*lines, tell.argument(tempting[0], "reply.tempting")]
        return [*lines, tell.aside("reply.untempted")]

    def _source(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if not self.last.intent:
            return [tell.aside("reply.nothing-said")]
        cited = {each.id: each for each in memory.seen}
        sources = [cited[cite] for cite in self.last.cites if cite in cited]
        lines = [
            Line(
                tell.say(
                    "reply.source" if place == 0 else "reply.also-source",
                    who=tell.who(each),
                    when=tell.when(each.round),
                    where=tell.where(each),
                ),
                (each.id,),
            )
            for place, each in enumerate(sources[: _FEW + 1])
        ]
        if documented := tuple(
            x.cites[0] for x in tell.passages() if x.cites[0] in self.last.cites
        ):
            lines.append(Line(tell.say("reply.documented"), documented))
        return lines or [tell.aside("reply.my-own")]

    def _bare_why(self) -> list[Line]:
        tell, last = self.tell, self.last
        if last.intent in ("", "stance", "why", "identity", "persuade"):
            told = [x for n in last.points[:1] for x in self._why_argued(n)]
            fresh = self._reasons(_FEW, last.points)
            return told + fresh if last.intent else [tell.stance(), *fresh]
        if last.intent == "worry" and tell.memory.concerns:
            return [tell.identity(), tell.concern(tell.memory.concerns[0], "reply.at-stake")]
        if last.points:
            return self._why_argued(last.points[0])
        if last.intent in ("wrote", "reacted"):
            return [tell.aside("reply.why-silent")]
        return self._reasons(1) if last.intent == "changed" else [tell.aside("reply.why-unaware")]

    def _why_argued(self, narrative: int) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        if not memory.principal and (concern := memory.touched(narrative)):
            key = "reply.because" if memory.appeal(narrative) > 0 else "reply.because-not"
            return [tell.concern(concern, key)]
        return [tell.aside("reply.because-side"), tell.stance()]

    def _more(self) -> list[Line]:
        tell, memory, told = self.tell, self.tell.memory, self.last.points
        if self.last.intent in ("wrote", "reacted"):
            rest = [deed for deed in memory.done if deed.id not in self.last.cites]
            lines = [tell.deed(deed) for deed in _distinct(rest)[:_FEW]]
        elif self.last.intent in ("heard", "person", "voices"):
            lines = self._most_seen(told)
        else:
            lines = self._reasons(_FEW, told)
        fresh = [line for line in lines if line.text not in self.last.answer]
        return fresh or [tell.aside("reply.no-more")]

    def _near_proposal(self) -> bool:
        proposal = [self.tell.memory.scenario.proposal]
        return self.ask.on_proposal or closeness(self.ask.topic, proposal, self.judge)[0] >= RELATED

    def _narratives_on_topic(self) -> list[int]:
        """Among those that they know, the nearest first."""
        memory = self.tell.memory
        texts = [memory.scenario.narratives[narrative].text for narrative in memory.met]
        near = closeness(self.ask.topic, texts, self.judge)
        return [memory.met[place] for place in (-near).argsort() if near[place] >= RELATED]

    def _on_topic(self) -> list[Line]:
        tell, memory = self.tell, self.tell.memory
        lines: list[Line] = []
        near = concern_closeness(self.ask.topic, memory.scenario.concerns, self.judge)
        if near.max(initial=0) >= RELATED:
            concern = memory.scenario.concerns[near.argmax()]
            mine = concern in memory.concerns
            lines.append(tell.concern(concern, "reply.my-concern" if mine else "reply.not-mine"))
        for narrative in self._narratives_on_topic()[:1]:
            source = memory.source(narrative)
            heard = tell.sighting(source) if source else tell.argument(narrative, "reply.my-point")
            lines += [heard, tell.verdict(narrative)]
        passages = tell.passages()
        about = closeness(
            self.ask.topic, [tell.roster.passages[x.cites[0]] for x in passages], self.judge
        )
        if about.max(initial=0) >= RELATED and not any(
            passages[about.argmax()].cites[0] in line.cites for line in lines
        ):
            lines.append(passages[about.argmax()])
        return lines


def _distinct(episodes: Iterable[Episode]) -> list[Episode]:
    """The first for each thing said."""
    firsts: dict[tuple[int, str], Episode] = {}
    for episode in episodes:
        firsts.setdefault((episode.narrative, episode.words), episode)
    return list(firsts.values())
