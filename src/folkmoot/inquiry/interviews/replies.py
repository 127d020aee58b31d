"""Answers by rule and quotation, for back ends that cannot write; and their follow-ups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from folkmoot.core.tasks import Judge
from folkmoot.core.text import QUOTATION
from folkmoot.inquiry.interviews.accounts import Account
from folkmoot.inquiry.interviews.conduct import Conduct
from folkmoot.inquiry.interviews.intents import LOOKING_BACK, read_question
from folkmoot.inquiry.interviews.owning import MOTIVE, OPENING, own_up
from folkmoot.inquiry.interviews.recall import FEW, distinct
from folkmoot.inquiry.interviews.telling import Line, Telling
from folkmoot.inquiry.respondents.cues import content_words
from folkmoot.store.inquiry import Turn
from folkmoot.worlds.platforms.scenario import Principal


def reply(telling: Telling, question: str, history: Sequence[Turn], judge: Judge) -> Turn:
    last = history[-1] if history else OPENING
    telling = replace(telling, asked=tuple(content_words(question)))
    said: dict[str, Line] = {}
    asks = read_question(question, telling.memory.principal, telling.roster, judge)
    conduct = Conduct(telling.memory)
    # A remark may say which move is meant, and a quotation may hold what looks like a question.
    whole = not asks[1:] or QUOTATION.search(question)
    for ask in asks:
        owned = own_up(telling, question if whole else ask.text, last, conduct, judge)
        if ask.pronoun and (person := _last_named(telling, last)):
            ask = replace(ask, intent="person", person=person)
        account = Account(telling, ask, judge)
        follows = not owned and ask.intent in LOOKING_BACK
        answering = _FollowUp(account, last, history) if follows else account
        lines: list[Line] = owned or getattr(answering, ask.intent)()
        said |= {line.text: line for line in lines if line.text not in said}
        points = tuple(dict.fromkeys(x.narrative for x in lines if x.narrative is not None))
        last = Turn(
            question,
            telling.say.joined(said),
            tuple(dict.fromkeys(cite for line in said.values() for cite in line.cites)),
            intent=MOTIVE if owned else last.intent if follows else ask.intent,
            points=points or last.points * follows,
        )
        if owned and whole:
            break
    return last


def _last_named(telling: Telling, last: Turn) -> Principal | None:
    """The principal to whom "he" or "she" would refer."""
    others = [
        each for each in telling.memory.scenario.principals if each != telling.memory.principal
    ]
    named = [each for each in others if each.name in last.answer]
    return min(named, key=lambda p: (p.kind != "person", last.answer.index(p.name)), default=None)


@dataclass(frozen=True)
class _FollowUp:
    """A method for each intent that refers to the last answer."""

    account: Account
    last: Turn
    history: Sequence[Turn]

    def source(self) -> list[Line]:
        tell, memory, last = self.account.tell, self.account.memory, self.last
        if not last.answer:
            return [tell.aside("reply.nothing-said")]
        if last.intent == "wrote" and memory.posts:
            return [
                tell.aside("reply.me"),
                *map(tell.origin, self.account.sources(last.points[:1])),
            ]
        cited = {episode.id: episode for episode in memory.seen}
        sources = [cited[cite] for cite in last.cites if cite in cited]
        lines = [tell.origin(x) for x in sources or self.account.sources(last.points)]
        if documented := tuple(x.cites[0] for x in tell.passages() if x.cites[0] in last.cites):
            lines.insert(0, Line(tell.say("reply.documented"), documented))
        return lines[: FEW + 1] or [tell.aside("reply.my-own")]

    def bare_why(self) -> list[Line]:
        account, last = self.account, self.last
        tell, memory = account.tell, account.memory
        if not last.intent or last.intent == "identity":
            return [tell.stance(), *account.grounds(FEW)]
        if last.intent in ("worry", "persuade") and memory.concerns:
            return [tell.identity(), tell.concern(memory.concerns[0], "reply.at-stake")]
        if last.intent in ("stance", "why") and (last.points or "scn-proposal" in last.cites):
            touching = [n for n in last.points if not memory.principal and memory.touched(n)]
            lines = [x for n in touching[:1] for x in account.because(n)]
            lines += self._untold(account.reasons())[:1]
            cares = [tell.concern(each, "reply.comes-down") for each in memory.concerns[:1]]
            return lines or cares or [tell.aside("reply.no-more")]
        if last.points:
            return account.because(last.points[0])
        if last.intent in ("wrote", "reacted"):
            return [tell.aside("reply.why-silent")]
        return account.grounds(1) if last.intent == "changed" else [tell.aside("reply.why-unaware")]

    def more(self) -> list[Line]:
        account, intent = self.account, self.last.intent
        tell, memory = account.tell, account.memory
        if intent in ("wrote", "reacted"):
            deeds = memory.posts if intent == "wrote" else memory.done
            told = {cite for turn in (*self.history, self.last) for cite in turn.cites}
            lines = [tell.deed(deed) for deed in distinct(x for x in deeds if x.id not in told)]
        elif intent == "worry":
            lines = self._untold([tell.concern(concern) for concern in memory.concerns[1:]])
        elif intent in (
            "heard",
            "person",
            "voices",
            "camps",
            "opponents",
            "case_for",
            "case_against",
        ):
            lines = self._untold([tell.sighting(x) for x in account.sources(memory.met)])
        else:
            lines = self._untold(account.reasons())
        return lines[:FEW] or [tell.aside("reply.no-more")]

    def _untold(self, lines: Sequence[Line]) -> list[Line]:
        """Those not yet brought up since the subject last changed."""
        turns = [self.last]
        for turn in reversed(self.history):
            if turn.intent != self.last.intent:
                break
            turns.append(turn)
        return [
            line
            for line in lines
            if not any(line.narrative in turn.points or line.text in turn.answer for turn in turns)
        ]
