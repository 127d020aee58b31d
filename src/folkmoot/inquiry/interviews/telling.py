"""What a memory holds, told in the first person, a line at a time with what it rests on.

Quotation marks go only round words that a cited passage or post holds.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from folkmoot.casting.brief import mid_sentence, role_in
from folkmoot.core.text import as_sentence
from folkmoot.evidence.speech import own_words
from folkmoot.inquiry.interviews.memory import Episode, Memory
from folkmoot.inquiry.interviews.offence import offence_in
from folkmoot.inquiry.respondents.cues import shared
from folkmoot.inquiry.respondents.minds import CONVINCING, NOTICEABLE, sides_of
from folkmoot.inquiry.respondents.roster import Roster
from folkmoot.inquiry.respondents.wording import Wording, unended
from folkmoot.worlds.platforms.scenario import Concern, Principal

_DAY = 24 * 60
_PARTS_OF_DAY = ("night", "morning", "afternoon", "evening")
_MOST_RECITED = 3
"""Paragraphs."""
_FIRST_GRADES = {-1: "against", 0: "undecided", 1: "for"}
GRADES = {-2: "firmly-against", **_FIRST_GRADES, 2: "firmly-for"}


@dataclass(frozen=True)
class Line:
    text: str
    cites: tuple[str, ...] = ()
    narrative: int | None = None
    """The argument that it is about, to which a later question may refer."""


@dataclass(frozen=True)
class Telling:
    memory: Memory
    roster: Roster
    say: Wording
    asked: tuple[str, ...] | None = None
    """The words of the question. With them, only the apt part of a long text is repeated."""

    def aside(self, key: str, **slots: object) -> Line:
        """A line that rests on the memory as a whole, such as what it lacks."""
        return Line(self.say(key, **slots), (self.memory.id,))

    def identity(self) -> Line:
        party, principal = self.memory.party, self.memory.principal
        if principal is None:
            text = self.say("recall.member", segment=mid_sentence(party.name))
            return Line(text, (f"scn-segment.{party.id}",))
        key = "recall.person" if principal.kind == "person" else "recall.body"
        scenario = self.memory.scenario
        role = unended(role_in(principal.persona, scenario.question, scenario.language))
        persona = self.say("recall.aside", text=role) if role else ""
        text = self.say(key, name=party.name, persona=persona)
        return Line(text, (f"scn-principal.{party.id}",))

    def stance(self) -> Line:
        memory = self.memory
        neutral = memory.principal and not memory.side
        grade = self.say(f"recall.{'neutral' if neutral else GRADES[int(memory.minds.grades[0])]}")
        text = self.say("recall.stance", proposal=unended(memory.scenario.proposal), grade=grade)
        return Line(text, (memory.id, "scn-proposal"))

    def movement(self) -> Line:
        memory = self.memory
        began, shift = memory.first_side, memory.opinions[-1] - memory.opinions[0]
        slots = {
            "first": self.say(f"recall.{_FIRST_GRADES[began]}"),
            "now": self.say(f"recall.{GRADES[int(memory.minds.grades[0])]}"),
        }
        if began != memory.side:
            return self.aside("recall.turned", **slots, when=self.when(self._turning_round()))
        if abs(shift) < NOTICEABLE:
            return self.aside("recall.steady", **slots)
        return self.aside("recall.warmed" if shift > 0 else "recall.cooled", **slots)

    def concern(self, concern: Concern, key: str = "recall.concern") -> Line:
        slots = {"want": self._clause(concern.want), "fear": self._clause(concern.fear)}
        return Line(
            self.say(key, name=mid_sentence(concern.name), **slots), (f"scn-concern.{concern.id}",)
        )

    def passages(self) -> list[Line]:
        """A principal's own part in the documents."""
        principal, texts = self.memory.principal, self.roster.passages
        return [
            Line(self.say("recall.passage", words=self._quoted(texts[cite])), (cite,))
            for cite in (principal.cites if principal else ())
            if cite in texts
        ]

    def confidences(self) -> list[Line]:
        """The secrets that they came by in private."""
        scenario, lines = self.memory.scenario, []
        names = {row.id: row.name for row in scenario.principals}
        for held in self.memory.held:
            how, text = held.how, as_sentence(scenario.narratives[held.narrative].text)
            if how.round is None:
                told = [self.say("secret.from-the-start", text=text)]
            else:
                slots = {"name": names.get(how.teller or ""), "when": self.when(how.round)}
                told = [self.say(f"secret.told{'-by' if how.teller else ''}", text=text, **slots)]
            if fellows := [names[each] for each in held.fellows if each != how.teller]:
                told.append(self.say("secret.fellows", names=self.say.listed(fellows)))
            lines.append(
                Line(self.say.joined(told), (f"scn-secret.{held.secret}",), held.narrative)
            )
        return lines

    def argument(self, narrative: int, key: str, quote: bool = True, **slots: object) -> Line:
        """Fills the `point` of a template with the argument's text."""
        row, source = self.memory.scenario.narratives[narrative], self.memory.source(narrative)
        passages = self._passage_of(narrative)
        is_verbatim = quote and (passages or (source and source.words == row.text))
        point = self._repeated(row.text, narrative, self._quoted if is_verbatim else as_sentence)
        cites = (
            *([source.id] if source else [self.memory.id]),
            *passages,
            *self.memory.moment.narrative_cites(row.id),
        )
        return Line(self.say(key, point=point, **slots), cites, narrative)

    def verdict(self, narrative: int) -> Line:
        """How they took it."""
        appeal = self.memory.appeal(narrative)
        if not self.memory.scenario.narratives[narrative].stance or abs(appeal) <= CONVINCING:
            return self.aside("recall.unmoved")
        key = "recall.liked" if appeal > 0 else "recall.disliked"
        if self.memory.principal:
            return self.aside(f"{key}-side")
        if offence := self.offence(narrative):
            return Line(self.say.joined([self.say(key), offence.text]), offence.cites)
        concern = self.memory.touched(narrative)
        return self.concern(concern, f"{key}-for") if concern else self.aside(key)

    def offence(self, narrative: int) -> Line | None:
        """Of a statement that put them off: the worst sentence, its act, and their concern."""
        found, source = offence_in(self.memory, narrative), self.memory.source(narrative)
        if found is None:
            return None
        sentence, told, cites = found.sentence, [], [found.id]
        text = self.memory.scenario.narratives[narrative].text
        is_told = sentence.text in (self._excerpt(text, narrative) or "")
        if not is_told and sentence.text.strip() != text.strip():
            words = self._quoted if source and source.words else as_sentence
            told.append(self.say("recall.worst", words=words(sentence.text)))
        # The acts are worded in the study's language, and cannot stand in a sentence of the other.
        if sentence.reads_as and self.say.language == self.memory.scenario.language:
            told.append(self.say("recall.act", acts=self.say.listed(sentence.reads_as)))
        if found.concern:
            offended = self.concern(found.concern, "recall.offended")
            told.append(offended.text)
            cites += offended.cites
        return Line(self.say.joined(told), (source.id if source else self.memory.id, *cites))

    def own_point(self, narrative: int, *, further: bool = False) -> Line:
        """An argument that a principal makes, which may be worded by a reporter."""
        for line in self.confidences():
            if line.narrative == narrative:
                return line
        if self._is_borrowed(
            self.memory.scenario.narratives[narrative].text, self.memory.principal
        ):
            return self.argument(narrative, "reply.taken-up")
        return self.argument(narrative, "reply.my-other-point" if further else "reply.my-point")

    def sighting(self, episode: Episode) -> Line:
        slots = {"when": self.when(episode.round), "where": self.where(episode)}
        if episode.words and episode.narrative == self.memory.statement:
            return self._carrying(episode, "recall.saw-statement", who=self._speaker(), **slots)
        kind = "news" if episode.author < 0 else "post"
        return self._carrying(episode, f"recall.saw-{kind}", who=self.who(episode), **slots)

    def origin(self, episode: Episode) -> Line:
        """Who they had something from."""
        key = "reply.source"
        if episode.narrative == self.memory.statement:
            key = "reply.source-statement"
        slots = {"when": self.when(episode.round), "where": self.where(episode)}
        text = self.say(key, who=self.who(episode), speaker=self._speaker(), **slots)
        return Line(text, (episode.id,))

    def deed(self, episode: Episode) -> Line:
        other = episode.answered
        slots = {
            "when": self.when(episode.round),
            "where": self.where(episode),
            "who": self.who(other) if other else self.say("recall.someone"),
        }
        if episode.move in ("follow", "mute", "search") or episode.narrative < 0:
            return Line(_opened(self.say(f"recall.did-{episode.move}", **slots)), (episode.id,))
        return self._carrying(episode, f"recall.did-{episode.move}", **slots)

    def who(self, episode: Episode) -> str:
        if principal := self.memory.author(episode):
            return principal.name
        if episode.author < 0:
            return self.say("recall.news")
        return self.say("recall.user", number=episode.author)

    def where(self, episode: Episode) -> str:
        return self.say(f"recall.{episode.platform or 'offline'}")

    def when(self, now: int) -> str:
        day, minute = self._day_and_minute(now)
        part = _PARTS_OF_DAY[4 * minute // _DAY] if self.o_clock(now) else "day"
        return self.say(f"recall.{part}", day=day + 1)

    def o_clock(self, now: int) -> str:
        """Empty where a round takes a day or more."""
        if self.memory.scenario.clock.minutes_per_round >= _DAY:
            return ""
        hour, minute = divmod(self._day_and_minute(now)[1], 60)
        slots = {"hour": hour, "dial": hour - 12 * (hour > 12), "minute": minute}
        return self.say("time.past" if minute else "time.o-clock", **slots)

    def length(self, rounds: int) -> str:
        return self.say.length(rounds * self.memory.scenario.clock.minutes_per_round)

    def _day_and_minute(self, now: int) -> tuple[int, int]:
        clock = self.memory.scenario.clock
        return divmod(60 * clock.start_hour + now * clock.minutes_per_round, _DAY)

    def _repeated(self, text: str, narrative: int, form: Callable[[str], str]) -> str:
        excerpt = self._excerpt(text, narrative)
        return (
            self.say.joined([form(excerpt), self.say("recall.excerpt")]) if excerpt else form(text)
        )

    def _excerpt(self, text: str, narrative: int) -> str | None:
        """Nobody recites a whole policy, but only the paragraph that is asked about, or that put
        them off, or the first that is more than a title.
        """
        paragraphs = [line.strip() for line in text.splitlines() if line.strip()]
        if (asked := self.asked) is None or len(paragraphs) <= _MOST_RECITED:
            return None
        found = offence_in(self.memory, narrative)
        worst = found.sentence.text if found else ""
        return max(
            paragraphs, key=lambda x: (len(shared(asked, x)), worst in x, as_sentence(x) == x)
        )

    def _carrying(self, episode: Episode, key: str, **slots: object) -> Line:
        opening = _opened(self.say(key, **slots))
        if episode.words:
            shared = self._is_borrowed(episode.words, self.memory.author(episode))
            form = "recall.in-shared" if shared else "recall.in-words"
            words = self._repeated(episode.words, episode.narrative, self._quoted)
            text = self.say(form, opening=opening, words=words)
            return Line(text, (episode.id,), episode.narrative)
        # The post itself has no words, so nothing may look like a quotation of it.
        documented = bool(self._passage_of(episode.narrative))
        gist = "recall.in-passage" if documented else "recall.in-gist"
        if episode.narrative == self.memory.statement:
            gist = "recall.in-statement"
        line = self.argument(
            episode.narrative, gist, documented, opening=opening, who=self._speaker()
        )
        return Line(line.text, (episode.id, *line.cites), episode.narrative)

    def _is_borrowed(self, words: str, author: Principal | None) -> bool:
        """Whether these are the documents' words, and not the author's quoted speech."""
        passages, rows = self.roster.passages, self.memory.scenario.narratives
        documented = words in map(str.strip, passages.values()) or any(
            row.text == words and self._passage_of(place) for place, row in enumerate(rows)
        )
        if author is None or not documented:
            return False
        spoken = (own_words(passages[cite]) for cite in author.cites if cite in passages)
        return not any(unended(words) in each for each in spoken)

    def _passage_of(self, narrative: int) -> list[str]:
        row = self.memory.scenario.narratives[narrative]
        return [cite for cite in row.cites if row.text in self.roster.passages.get(cite, "")][:1]

    def _speaker(self) -> str:
        names = {row.id: row.name for row in self.memory.scenario.principals}
        return names.get(self.memory.moment.speaker or "", "")

    def _clause(self, text: str) -> str:
        """A want or a fear is written as a sentence, or as the name of a thing."""
        words = mid_sentence(unended(text))
        return self.say("recall.that", words=words) if text.endswith(".") else words

    def _quoted(self, words: str) -> str:
        quote = self.say("recall.quote", words=words)
        return quote if as_sentence(words) == words.strip() else quote + self.say("recall.stop")

    def _turning_round(self) -> int:
        """The last round in which they changed camp."""
        sides = sides_of(np.array(self.memory.opinions))
        return int(np.flatnonzero(np.diff(sides))[-1])


def _opened(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
