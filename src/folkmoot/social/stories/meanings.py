"""What each clause means, as steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from folkmoot.core.language import has_han
from folkmoot.social.stories.clauses import Clause, Noun, in_order_of_time
from folkmoot.social.stories.lexicon import Lexicon
from folkmoot.social.stories.mentions import Mentions
from folkmoot.social.stories.steps import PLACING, Kind, Step

_AFTER_SPEECH = ("watch", "drift", "leave", "doubt")
_IDLE_WORDS = ("sit", "stand", "wait", "stay", "在", "坐", "站", "等", "待")
_PERCEIVING = ("see", "watch", "know", "find", "look")
_STATES_OF_MIND: dict[str, Kind] = {
    "doze": "doze",
    "wake": "wake",
    "miss": "miss",
    "drift": "drift",
    "doubt": "doubt",
    "greet": "spot",
}
_SPYING_WORDS = ("spy", "spie", "eavesdrop", "偷", "窥")
_INFORMING_WORDS = ("tell", "told", "inform", "告诉", "告知", "转告", "通知", "说")
_ANNOUNCING_WORDS = ("announc", "tell", "told", "inform", "reveal", "宣布", "告诉", "告知")
_PROCLAIMING_WORDS = ("announc", "宣布")
_BOTH_WORDS = ("two", "both", "places", "positions", "两", "二者")
_QUIET_WORDS = ("whisper", "confid", "text", "messag", "call", "phon", "email", "wr")


class Interpreter:
    """Reads clause after clause, and remembers what pronouns may point to."""

    def __init__(self, lexicon: Lexicon, choices: Sequence[str]) -> None:
        self._lexicon = lexicon
        self.mentions = Mentions(lexicon, choices)
        self._unaware: list[str] = []
        self._addressed: tuple[str, ...] = ()
        self._met: set[str] = set()
        self._walkers: tuple[str, ...] = ()
        self._askers: tuple[str, ...] = ()
        self._last_walk: Step | None = None
        self._placed: list[str] = []
        self._whereabouts: dict[str, str] = {}
        self.subjects: tuple[str, ...] = ()
        """Of the latest sentence."""

    def steps(self, clauses: Sequence[Clause]) -> list[Step]:
        self._addressed = self.subjects = ()
        doers: list[Noun] = []
        for before, clause in pairwise(clauses):
            is_aside = before.within or (before.opener and doers and not clause.opener)
            doers = before.subjects if _has_people(before) and not is_aside else doers
            if not clause.subjects and not self._needs_no_subject(clause):
                is_alongside = before.within is not None and before.within is clause.within
                clause.subjects = list(before.subjects if is_alongside or not doers else doers)
        for first in clauses[:1]:
            if not first.subjects and (first.word.endswith("ing") or first.verb in _STATES_OF_MIND):
                first.subjects = next((list(c.subjects) for c in clauses if _has_people(c)), [])
        for clause in clauses:
            _as_told(clause, is_reporting=any(each.within is clause for each in clauses))
        told: dict[int, Step] = {}
        steps: list[Step] = []
        for clause in in_order_of_time(clauses):
            self.mentions.meet([*clause.subjects, *clause.nouns])
            own = [replace(step, marks=step.marks | clause.marks) for step in self._read(clause)]
            if clause.verb in ("tell", "think") and any(c.within is clause for c in clauses):
                told |= {id(clause): replace(s, marks=s.marks - {"truly"}) for s in own}
                # To tell where it is, is to tell the truth.
                steps += own if any(noun.tag == "where" for noun in clause.nouns) else []
            elif clause.within and clause.within.verb in ("tell", "think", "wish"):
                if frame := told.get(id(clause.within)):
                    claims = [step for step in own if step.kind in PLACING]
                    steps += [replace(frame, thing=s.thing, place=s.place) for s in claims]
                    if not claims and frame.kind == "tell" and not frame.marks:
                        # Whatever they say, they are there to say it.
                        steps.append(replace(frame, thing=""))
                    # In "says that..., and Bo overhears", the narrator has taken over again.
                    if any(step.kind == "tell" and step.thing for step in steps) and _has_people(
                        clause
                    ):
                        steps += [step for step in own if step.kind in _AFTER_SPEECH]
            elif clause.opener != "if":
                steps += [*own, *self._known_by(clause.within, own)]
                for step in own:
                    self._follow(step)
        return steps

    def _known_by(self, frame: Clause | None, facts: Sequence[Step]) -> Iterator[Step]:
        """Whoever "knows that it holds pins" has as good as looked inside, alone."""
        if frame and frame.verb == "know" and not _is_denied(frame):
            who = self.mentions.persons(frame.subjects)
            for fact in (each for each in facts if each.kind in ("hold", "lie") and who):
                yield Step("open", who, place=fact.place, marks=frozenset({"secretly"}))

    def _needs_no_subject(self, clause: Clause) -> bool:
        is_state = clause.verb in ("hold", "mark") or clause.word == "是"
        return is_state and self._lexicon.language == "zh"

    def _read(self, clause: Clause) -> Iterator[Step]:
        mentions = self.mentions
        is_away = clause.verb == "return" or "away" in clause.marks or "back" in clause.marks
        prefer = mentions.away if is_away and clause.verb in ("return", "stay", "enter") else ()
        # Whoever has gone, or looks away, is not the "she" who moves things.
        unable = [*mentions.away, *self._unaware] if clause.verb in ("put", "take", "swap") else []
        unable = unable if any(noun.tag in ("he", "she") for noun in clause.subjects) else []
        # ...unless the story has just followed them out.
        unable = [name for name in unable if name in self._unaware or name not in self._walkers]
        if any(noun.tag == "all" for noun in clause.subjects):
            is_the_rest = any(noun.text in self._lexicon.nouns["rest"] for noun in clause.subjects)
            unable = [*mentions.persons(clause.having("except"))] or mentions.people[
                -1:
            ] * is_the_rest
        who = mentions.persons(clause.subjects, prefer=prefer, but=unable)
        who = who or mentions.persons(clause.subjects)
        who = who or self._unnamed_doer(clause)
        if not clause.within:
            mentions.acted(who)
            self.subjects += who
        if clause.word.startswith(("ask", "问")):
            self._askers = who
        yield from self._asides(clause, who)
        if any(noun.tag == "label" for noun in [*clause.subjects, *clause.nouns]):
            yield from self._label(clause, who)
        elif "will" in clause.marks or clause.verb == "wish":
            return
        elif any(noun.tag == "nobody" for noun in clause.subjects):
            if clause.verb in ("see", "watch"):
                yield Step("miss", tuple(mentions.people))
        elif _is_denied(clause) and clause.verb not in ("miss", "drift"):
            yield from self._denial(clause, who)
        elif not who:
            yield from self._of_things(clause)
        else:
            yield from self._of_people(clause, who)

    def _follow(self, step: Step) -> None:
        away = [name for name in self.mentions.away if name not in step.who]
        if step.kind in ("leave", "go"):
            self.mentions.away = [*away, *step.who]
        elif step.kind in ("enter", "put", "take"):
            self.mentions.away = away
        self._met.update(step.who)
        if step.kind in ("go", "leave", "enter"):
            self._whereabouts |= dict.fromkeys(step.who, "" if step.kind == "leave" else step.place)
        elif step.kind in PLACING and step.place:
            self._placed = [*(each for each in self._placed if each != step.thing), step.thing]
        if step.kind in ("go", "leave", "enter"):
            self._last_walk = step
        elif step.kind == "put":
            is_carried = self._lexicon.is_a(step.place, "room")
            self._last_walk = Step("go", place=step.place) if is_carried else None
        self._walkers = step.who if step.kind == "go" else ()
        self._unaware = list(step.who) if step.kind in ("miss", "doze", "drift") else []

    def _unnamed_doer(self, clause: Clause) -> tuple[str, ...]:
        """Whatever puts a thing somewhere is a person, as in "a guard wheels it to the shed"."""
        handles = clause.verb in ("put", "take", "do") and "passive" not in clause.marks
        if handles and clause.having("", "object") and clause.having("to", "in"):
            return tuple(noun.text for noun in clause.subjects if noun.tag == "word")[:1]
        return ()

    def _is_busy(self, clause: Clause) -> bool:
        """As in "while Ann is cooking, Bo hides it"."""
        is_ongoing = clause.word.endswith("ing") or self._lexicon.language == "zh"
        is_occupied = clause.verb in ("do", "take", "stay", "read")
        is_idle = clause.word.startswith(_IDLE_WORDS) or "not" in clause.marks
        return clause.opener == "after" and is_ongoing and is_occupied and not is_idle

    def _asides(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        if unaware := self.mentions.persons(clause.having("unknown"), but=who):
            yield Step("miss", unaware)
        if facing := self.mentions.persons(clause.having("facing"), but=who):
            yield from (Step("watch", facing, marks=frozenset({"once"})), Step("spot", who))
        if who and clause.verb in _PERCEIVING and not _is_denied(clause):
            if any(noun.is_person for noun in clause.having("", "in")):
                yield Step("spot", who)
        elif who and clause.verb == "leave" and _was_away(clause):
            yield Step("miss", who, marks=frozenset({"once"}))
        frame = clause.within
        if (
            frame
            and frame.verb in _PERCEIVING
            and not _is_denied(frame)
            and who
            and clause.verb in ("watch", "see", "look")
        ):
            yield Step("spot", self.mentions.persons(frame.subjects, but=who))
        if who and self._is_busy(clause):
            yield Step("miss", who, marks=frozenset({"once"}))
        for noun in clause.nouns:
            if noun.tag == "absence" and noun.owner:
                named = noun.owner.tag == "owner"
                pronoun = "he" if noun.owner.tag == "his" else "she"
                absent = Noun("person" if named else pronoun, noun.owner.text)
                yield Step("leave", self.mentions.persons([absent], but=who))

    def _denial(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        is_a = self._lexicon.is_a
        words = [noun.text for noun in clause.having("", "in") if noun.tag == "word"]
        is_of_a_thing = any(not is_a(word, "deed") for word in words)
        asks_what = any(noun.tag in ("what", "where") for noun in clause.nouns)
        is_unread = clause.verb == "read" or any(is_a(word, "message") for word in words)
        if who and (is_unread or clause.word in self._lexicon.nouns["trust"]):
            yield Step("doubt", who)
        elif clause.verb == "tell" and who:
            # Whoever needed telling had not seen it.
            if untold := self.mentions.persons(clause.having("", "to", "with"), but=who):
                yield Step("miss", untold, marks=frozenset({"once"}))
        elif who and clause.verb == "open" and self._met.isdisjoint(who):
            # One who has never opened it is new to the scene.
            yield Step("enter", who, marks=frozenset({"back"}))
        elif who and clause.verb == "stay" and clause.word.startswith(("is", "wa", "are", "were")):
            if clause.having("in") or "in" in clause.marks or not is_of_a_thing:
                if clause.word in ("was", "were"):
                    yield Step("miss", who, marks=frozenset({"once"}))
                yield Step("leave", who)
        elif who and clause.verb in _PERCEIVING and not is_of_a_thing and not asks_what:
            yield Step("miss", who)
            if clause.verb == "watch":
                yield Step("doubt", who, marks=frozenset({"once"}))

    def _things(self, clause: Clause, *roles: str) -> list[str]:
        nouns = [noun for noun in clause.having(*roles) if not noun.is_person]
        things = [thing for noun in nouns if (thing := self.mentions.thing(noun))]
        if things:
            self.mentions.last_thing = things[0]
        return things

    def _places(self, clause: Clause, *roles: str) -> list[str]:
        """By the order of `roles`, then as written."""
        nouns = [noun for role in roles for noun in clause.having(role) if not noun.is_person]
        return [place for noun in nouns if (place := self.mentions.thing(noun, is_place=True))]

    def _at(self, kind: Kind, who: tuple[str, ...], thing: str, places: Sequence[str]) -> Step:
        holders = [place for place in places if not self._lexicon.is_a(place, "room")]
        place = holders[0] if holders else places[0]
        rooms = [each for each in places if each != place and each not in holders]
        is_a = self._lexicon.is_a
        is_the_holder = is_a(thing, "container") and not is_a(place, "container")
        self.mentions.last_holder = place if holders and not is_the_holder else thing
        return Step(kind, who, thing, place, rooms[0] if rooms else "")

    def _label(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        mentions = self.mentions
        subjects = [noun for noun in clause.subjects if noun.tag in ("word", "it")]
        named = [mentions.thing(noun, is_place=True) for noun in subjects]
        places = self._places(clause, "in", "of") + named
        if not (holder := next(iter(places), mentions.last_holder or mentions.last_thing)):
            return
        mentions.last_holder = holder
        if who and clause.verb in ("read", "see", "look"):
            yield Step("notice", who, holder)
        elif "not" not in clause.marks and (shown := clause.having("", "with", "for")):
            for noun in [noun for noun in shown if noun.tag == "word"][-1:]:
                yield Step("label", thing=noun.text, place=holder)

    def _of_things(self, clause: Clause) -> Iterator[Step]:
        mentions, verb = self.mentions, clause.verb
        holds = verb in ("hold", "mark", "fill", "tell", "read")
        subjects = [mentions.thing(noun, is_place=holds) for noun in clause.subjects]
        if any(noun.tag == "there" for noun in clause.subjects):
            subjects = []
        subjects = list(filter(None, subjects))
        agents = mentions.persons(clause.having("by"))
        if agents and verb in ("enter", "leave"):
            yield from self._motion(replace(clause, nouns=clause.subjects), agents)
            return
        if holds:
            holder = next(iter(subjects + self._places(clause, "in")), mentions.last_holder)
            if self._lexicon.language == "zh":
                holder = next(iter(self._places(clause, "in")), holder)
            sites = self._places(clause, "in")
            if subjects and sites and not clause.having("", "with"):
                yield self._at("lie", (), subjects[0], sites)
            for thing in self._things(clause, "", "with") if holder else ():
                kind: Kind = "hold" if verb in ("hold", "fill") else "label"
                yield self._at(kind, (), thing, [holder])
            return
        places = self._places(clause, "to", "in")
        if not places and ("in" in clause.marks or self._is_inside(clause)):
            places = [mentions.last_holder] if mentions.last_holder else []
        if subjects and not places and verb in ("stay", "do", "enter"):
            # The key occupies the box.
            places = [p for p in self._places(clause, "") if self._lexicon.is_a(p, "container")]
        things = subjects or self._things(clause, "", "object")
        mentions.last_thing = next(iter(things), mentions.last_thing)
        is_moved = agents or clause.having("to") or verb in ("take", "swap")
        for thing in things:
            if verb == "swap":
                yield from self._swap(clause, agents, thing)
            elif places and verb not in ("wish", "think"):
                yield self._at("put" if is_moved else "lie", agents, thing, places)
            elif verb == "take":
                yield Step("take", agents, thing)
            elif verb or not clause.within:
                mentions.last_holder = thing

    def _is_inside(self, clause: Clause) -> bool:
        return any(noun.tag == "there" and not noun.text for noun in clause.subjects)

    def _of_people(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        verb, mentions = clause.verb, self.mentions
        others = mentions.persons(clause.having("", "to", "with", "in", "facing"), but=who)
        has_object = any(not noun.is_person for noun in clause.having("", "object"))
        self._addressed = others or (self._addressed if verb == "tell" else ())
        self._addressed = tuple(name for name in self._addressed if name not in who)
        if verb == "find" and clause.having("object"):
            # 把信收到抽屉里 is to put away, not to receive.
            yield from self._handling(replace(clause, verb="put"), who)
        elif verb == "follow":
            goals = self._places(clause, "to", "in")
            is_out = "away" in clause.marks or (clause.having("from") and not goals)
            if self._last_walk and not goals and not is_out:
                yield replace(self._last_walk, who=who)
            else:
                yield Step("leave" if is_out else "enter", who, place=next(iter(goals), ""))
        elif verb == "meet":
            for site in self._places(clause, "in", "to")[:1]:
                yield Step("go", who + others, place=site)
        elif verb in ("tell", "think"):
            yield from self._speech(clause, who, others)
        elif verb in _STATES_OF_MIND:
            yield Step(_STATES_OF_MIND[verb], who)
        elif verb == "show":
            for thing in self._things(clause, "", "object") or [mentions.last_holder]:
                yield Step("show", who, thing, others=others)
        elif verb in (*_PERCEIVING, "open", "close", "read"):
            yield from self._perception(clause, who)
        elif verb == "give" and others:
            for thing in self._things(clause, "", "object") or [mentions.last_thing]:
                yield Step("give", who, thing, others=others[:1])
        elif self._is_off(clause, who):
            yield Step("leave", who)
        elif verb == "swap" and not clause.having("to"):
            yield from self._swap(clause, who, "")
        elif verb in ("fill", "empty"):
            yield from self._refill(clause, who)
        elif self._handles_a_thing(clause, has_object):
            if verb == "do" and clause.having("to", "in") and self._lexicon.language == "en":
                yield from self._alteration(clause, who)
            yield from self._handling(clause, who)
        elif verb == "do" and has_object and not clause.having("to", "from", "in"):
            if "in" not in clause.marks and "away" not in clause.marks:
                yield from self._alteration(clause, who)
        elif verb == "do" and has_object and self._is_done_to_a_thing(clause):
            yield from self._alteration(clause, who)
        elif verb == "hold":
            for thing in self._things(clause, ""):
                mentions.last_holder = thing
                if places := self._places(clause, "in"):
                    yield self._at("lie", who, thing, places)
        else:
            company = mentions.persons(clause.having("with"), but=who)
            yield from self._motion(clause, who + company)

    def _is_off(self, clause: Clause, who: tuple[str, ...]) -> bool:
        """An unknown verb, of the very room that someone has entered, is a way of leaving it."""
        if clause.verb not in ("do", "take") or not clause.nouns:
            return False
        last = clause.nouns[-1]
        is_there = self._whereabouts.get(who[0]) == last.text and last.role in ("to", "from")
        is_idiom = not any(n.tag == "it" or self.mentions.known(n.text) for n in clause.nouns[:-1])
        return is_there and is_idiom and (clause.verb == "do" or len(clause.nouns) == 1)

    def _is_done_to_a_thing(self, clause: Clause) -> bool:
        """As in "sprinkles salt on the apple"."""
        sites = clause.having("in")
        return bool(sites) and not self._lexicon.is_a(sites[0].text, "room")

    def _alteration(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        noun = next(noun for noun in clause.having("", "object") if not noun.is_person)
        if noun.tag in ("word", "it"):
            yield Step("alter", who, self.mentions.thing(noun), clause.word)

    def _handles_a_thing(self, clause: Clause, has_object: bool) -> bool:
        verb = clause.verb
        if verb in ("put", "take", "swap"):
            # 放进盒子 leaves its object out; "slips into the room" has none.
            is_chinese = self._lexicon.language == "zh"
            return has_object or is_chinese
        if not has_object or verb not in ("leave", "return", "do", "go", "give"):
            return False
        is_room = any(self._lexicon.is_a(noun.text, "room") for noun in clause.having(""))
        if clause.having("object"):
            return True
        is_known = verb == "do" and any(
            noun.tag == "it" or self.mentions.known(noun.text) for noun in clause.having("")
        )
        places = clause.having("to", "in") if verb == "leave" or is_known else clause.having("to")
        is_first = not clause.nouns[0].role
        return bool(places) and is_first and not is_room and self._lexicon.language == "en"

    def _handling(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        held = self.mentions.last_thing
        places = self._places(clause, "to", "in")
        sources = self._places(clause, "from")
        if clause.having("object"):
            places = places or (self._places(clause, "") if clause.verb != "take" else [])
            things = self._things(clause, "object")
        else:
            things = self._things(clause, "") or [held] * bool(held)
        places = [place for place in places if place not in things]
        if clause.verb == "take" and not clause.having("to"):
            sources, places = sources + places, []
        if not places and clause.marks & {"in", "to"} and self.mentions.last_holder:
            places = [self.mentions.last_holder]
        for thing in things:
            if sources:
                yield replace(self._at("lie", who, thing, sources), marks=frozenset({"from"}))
            if places:
                yield self._at("put", who, thing, places)
            else:
                yield Step("take" if clause.verb == "take" else "put", who, thing)
        is_off = clause.verb == "take" and "away" in clause.marks and clause.having("with")
        if is_off or ("outdoors" in clause.marks and not places):
            yield Step("leave", who)

    def _swap(self, clause: Clause, who: tuple[str, ...], old: str) -> Iterator[Step]:
        places = self._places(clause, "in")
        nouns = self._things(clause, "object") + self._things(clause, "", "with", "for", "to")
        things = [old, *nouns] if old else nouns
        is_of_both = any(
            noun.tag == "they" or noun.text.startswith(_BOTH_WORDS) or noun.text in ("them", "它们")
            for noun in clause.nouns
        )
        if len(things) < 2 and (is_of_both or not things) and len(self._placed) > 1:
            things = self._placed[-2:]
        elif len(things) == 1 and self.mentions.last_holder:
            places = places or [self.mentions.last_holder]
            things = ["", *things]
        if len(things) < 2:
            return
        place = places[0] if places else ""
        yield Step("empty", who, things[0], place)
        yield Step("put", who, things[1], place, marks=frozenset({"instead"}))

    def _refill(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        things = self._things(clause, "object", "")
        if clause.verb == "empty":
            yield from (Step("empty", who, thing) for thing in things)
        elif things:
            is_named = clause.having("with", "object")
            holder = things[0] if is_named else self.mentions.last_holder
            for thing in self._things(clause, "with") or things[-1:]:
                yield self._at("put", who, thing, self._places(clause, "in", "to") or [holder])

    def _speech(
        self, clause: Clause, who: tuple[str, ...], others: tuple[str, ...]
    ) -> Iterator[Step]:
        if clause.verb == "think":
            yield Step("believe", who)
            return
        # In "calls Bo and says...", Bo is told.
        others = others or self._addressed or tuple(n for n in self._askers if n not in who)
        self._askers = ()
        marks = {"privately"} if clause.word.startswith(_QUIET_WORDS) else set()
        if any(noun.tag == "all" for noun in clause.nouns):
            others, marks = (), {"publicly", "to all"}
        if clause.word.startswith(_ANNOUNCING_WORDS):
            marks.add("announced")
        if clause.word.startswith(_PROCLAIMING_WORDS):
            marks |= {"publicly", "to all"}
        step = Step("tell", who, others=others, marks=frozenset(marks))
        is_bare = clause.word.startswith(_INFORMING_WORDS) and all(
            n.is_person for n in clause.nouns
        )
        if any(noun.tag in ("where", "this", "what") for noun in clause.nouns) or (
            is_bare and others
        ):
            yield replace(step, thing=self.mentions.last_thing, marks=step.marks | {"truly"})
        elif topics := self._things(clause, "about"):
            yield replace(step, thing=topics[0], marks=step.marks | {"truly", "about"})
        else:
            yield step

    def _perception(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        verb, mentions = clause.verb, self.mentions
        holder = mentions.last_holder
        places = self._places(clause, "in", "to", "from")
        # Whoever "has looked inside" did so before the others were about.
        is_past = clause.marks & {"perfect", "earlier"} or clause.word.endswith("过")
        alone = frozenset({"secretly"} if is_past else ())
        is_spying = clause.having("through", "from") or "secretly" in clause.marks
        is_spying = is_spying or clause.word.startswith(_SPYING_WORDS)
        if verb == "watch" or (verb in ("see", "look") and is_spying and not clause.having("in")):
            yield Step("watch", who, marks=frozenset({"secretly"} if is_spying else ()))
        elif verb in ("open", "close"):
            nouns = clause.having("", "object")
            nouns = [noun for noun in nouns if not self._lexicon.is_a(noun.text, "part")]
            opened = [mentions.thing(noun, is_place=True) for noun in nouns] or places or [holder]
            mentions.last_holder = opened[0]
            if verb == "open":
                yield from (Step("open", who, place=place, marks=alone) for place in opened)
            elif any(noun.tag in ("word", "it") for noun in nouns):
                mentions.last_thing = opened[0]
        elif verb == "look":
            is_inside = clause.marks & {"in"} and not places
            for place in [holder] if is_inside else places[:1]:
                mentions.last_holder = place
                is_at = "at" in clause.marks
                yield (
                    Step("notice", who, place)
                    if is_at
                    else Step("open", who, place=place, marks=alone)
                )
        elif things := [t for t in self._things(clause, "") if not self._lexicon.is_a(t, "deed")]:
            if not places and "in" in clause.marks and holder:
                places = [holder]
            for thing in things:
                yield self._at("find", who, thing, places) if places else Step("find", who, thing)
        elif verb in ("see", "know"):
            is_of_a_deed = any(self._lexicon.is_a(noun.text, "deed") for noun in clause.nouns)
            yield Step("watch", who, marks=frozenset({"once", *["of a deed"] * is_of_a_deed}))

    def _motion(self, clause: Clause, who: tuple[str, ...]) -> Iterator[Step]:
        verb, marks = clause.verb, clause.marks
        goals, sources = self._places(clause, "to"), self._places(clause, "from")
        named, sites = self._places(clause, ""), self._places(clause, "in")
        is_here = who[0] in self._met and who[0] not in self.mentions.away
        is_inward = clause.word.startswith(("进", "回")) or {"in", "from"} <= marks
        if verb == "return" and is_here and clause.word.endswith(("home", "家")):
            yield Step("leave", who)
        elif verb == "leave":
            if self._lexicon.language == "zh":
                # What follows 出门 is an errand.
                named = [place for place in named if self._lexicon.is_a(place, "room")]
            yield Step("leave", who, place=next(iter(named + sources + sites), ""))
            for goal in goals[:1]:
                yield Step("go", who, place=goal)
        elif verb in ("enter", "return") and (
            is_inward or not ("away" in marks or (sources and verb == "enter"))
        ):
            again = frozenset({"back"} if verb == "return" else ())
            yield Step("enter", who, place=next(iter(goals + named + sites), ""), marks=again)
        elif "back" in marks:
            yield Step("enter", who, place=next(iter(goals + sites), ""))
        elif "away" in marks or (sources and not goals) or clause.word in ("gone", "left"):
            yield Step("leave", who, marks=frozenset({"already"} if verb == "stay" else ()))
        elif goals and verb != "stay":
            yield Step("go", who, place=goals[0])
        elif verb in ("go", "put", "take") and marks & {"in", "to"} and "will" not in marks:
            # To go inside from the scene is to leave it.
            yield Step("leave" if is_here and "to" not in marks else "enter", who)
        elif sites and (verb != "do" or self._lexicon.is_a(sites[0], "room")):
            yield Step("present", who, place=sites[0])
        elif verb == "go":
            yield Step("go", who, place=named[0]) if named else Step("leave", who)
        elif verb in ("stay", ""):
            yield Step("present", who)


def _was_away(clause: Clause) -> bool:
    return "by_then" in clause.marks or (has_han(clause.word) and "meanwhile" in clause.marks)


def _is_denied(clause: Clause) -> bool:
    is_of_nothing = any(noun.text in ("nothing", "none") for noun in clause.having(""))
    return "not" in clause.marks or (is_of_nothing and clause.verb in ("see", "watch", "know"))


def _as_told(clause: Clause, *, is_reporting: bool) -> None:
    """Turns "Ann is told by Bo" and "Ann hears from Bo" into "Bo tells Ann"."""
    is_heard = is_reporting and clause.verb in ("see", "watch", "know")
    role = "by" if clause.verb == "tell" else "from" if is_heard else None
    if tellers := [noun for noun in clause.nouns if noun.role == role and noun.is_person]:
        clause.verb = "tell"
        rest = [noun for noun in clause.nouns if noun not in tellers and noun.tag != "there"]
        clause.nouns = [*(replace(noun, role="to") for noun in clause.subjects), *rest]
        clause.subjects = [replace(noun, role="") for noun in tellers]


def _has_people(clause: Clause) -> bool:
    return any(noun.is_person for noun in clause.subjects)
