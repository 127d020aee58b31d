"""Steps for the people asked about, from the clauses that the parser made nothing of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from folkmoot.core.tasks import Judge
from folkmoot.social.stories.anchors import Sentence, overlaps
from folkmoot.social.stories.gists import Predicate, gists, predicates
from folkmoot.social.stories.lexicon import Lexicon
from folkmoot.social.stories.mentions import stems
from folkmoot.social.stories.prose.cues import has
from folkmoot.social.stories.prose.lines import Line, tale_among
from folkmoot.social.stories.steps import PLACING, Step

_MOTIONS = ("leave", "enter", "go")
_REMARKS = ("watch", "miss", "drift", "doze", "wake", "doubt", "spot", "find", "believe")
_SETTLED_BY = {"away": _MOTIONS, "back": _MOTIONS, "learns": ("miss", "doubt")}
"""What the parser did read of a person in a sentence stands."""
_ONCE, _BACK = frozenset({"once"}), frozenset({"back"})


def with_gists(
    story: Sequence[Sentence],
    people: Sequence[str],
    cast: Sequence[str],
    choices: Sequence[str],
    lexicon: Lexicon,
    judge: Judge,
) -> list[Sentence]:
    placings = [
        (at, step)
        for at, sentence in enumerate(story)
        for step in sentence.steps
        if step.kind in PLACING
        if any(overlaps(noun, c) for noun in (step.thing, step.place) for c in choices)
    ]
    if len(placings) < 1 + (not any(s.kind == "label" for each in story for s in each.steps)):
        return list(story)
    lines = tale_among(tuple(cast), [(None, sentence.text) for sentence in story]).lines
    unread = [
        (at, name, said)
        for at in range(placings[0][0], len(story))
        for name in dict.fromkeys(people)
        for said in _unread(story[at], lines[at], name, lexicon)
        if not _names_a_choice(said.text, choices)
    ]
    # What a story stops to tell of a bystander is mostly how they missed a move, or heard of it.
    expected = [
        "learns" if at > placings[-1][0] else "away" * all(k != at for k, _ in placings[1:])
        for at, *_ in unread
    ]
    found = gists([said.text for *_, said in unread], judge, expected)
    mended = list(story)
    for (at, name, said), gist in zip(unread, found, strict=True):
        if not _kinds(story[at], name, lexicon).isdisjoint(_SETTLED_BY.get(gist, _REMARKS)):
            continue
        is_after = _is_after(story[at], name, said, choices)
        earlier = [step for k, step in placings if k < at + is_after]
        steps = tuple(_steps(gist, name, earlier, story[: at + 1]))
        own = mended[at].steps
        mended[at] = replace(mended[at], steps=(*own, *steps) if is_after else (*steps, *own))
    return _with_latecomers(mended, people, placings[-1][0])


def _names_a_choice(text: str, choices: Sequence[str]) -> bool:
    words = set(stems(text))
    return any(own and own <= words for own in map(frozenset, map(stems, choices)))


def _kinds(sentence: Sentence, name: str, lexicon: Lexicon) -> set[str]:
    """Of the steps that surely say where the person is, or what they take in."""
    own = [step for step in sentence.steps if name in step.who]
    is_placed = any(step.kind == "present" and lexicon.is_a(step.place, "room") for step in own)
    is_heard = any(step.kind == "tell" and step.thing for step in own)
    kinds = {step.kind for step in own if step.kind in (*_MOTIONS, *_REMARKS)}
    return kinds | set(["go"] * is_placed + ["go", "believe"] * is_heard)


def _unread(sentence: Sentence, line: Line, name: str, lexicon: Lexicon) -> list[Predicate]:
    own = [said for said in predicates(line) if name in said.people]
    is_object = name in line.people and not any(name in s.who + s.others for s in sentence.steps)
    if not own and is_object and not line.opener:
        # As in "a taxi whisks him away".
        own = [Predicate((name,), line.text, 0)]
    tags, kinds = {token.tag for token in sentence.tokens}, _kinds(sentence, name, lexicon)
    # To "catch a bus to town" is not to see one.
    kinds -= {"find"} if "to" in tags else set()
    is_read = len(own) == 1 and ("wish" in tags or kinds)
    return [] if is_read and not has("message", line.text) else own


def _is_after(sentence: Sentence, name: str, said: Predicate, choices: Sequence[str]) -> bool:
    """After the rest of its sentence. Whoever places the thing has not yet left."""
    is_doer = any(step.kind == "put" and name in step.who for step in sentence.steps)
    return is_doer or not _names_a_choice(sentence.text[said.offset :], choices)


def _steps(
    gist: str, name: str, placings: Sequence[Step], story: Sequence[Sentence]
) -> Iterator[Step]:
    steps = [step for sentence in story for step in sentence.steps]
    label = next((step for step in steps if step.kind == "label"), None)
    move = placings[-1] if placings[1:] and name not in placings[-1].who else None
    if gist == "away":
        yield Step("leave", (name,))
    elif gist == "back":
        yield Step("enter", (name,), marks=_BACK)
    elif gist == "misses":
        yield Step("miss" if move or label else "doze", (name,))
    elif gist == "opens" and label:
        yield Step("open", (name,), place=label.place)
    elif gist == "sees":
        yield Step("watch", (name,), marks=_ONCE)
    elif gist == "learns" and move and not any(s.kind == "tell" and s.place for s in steps):
        marks = frozenset({"truly", "privately"})
        yield Step("tell", move.who or (name,), move.thing, others=(name,), marks=marks)


def _with_latecomers(story: list[Sentence], people: Sequence[str], last: int) -> list[Sentence]:
    """Whoever is first named after the last change was not there, unless they leave or saw it."""
    for name in people:
        at = next((at for at, each in enumerate(story) if name in each.text), 0)
        own = [step for each in story for step in each.steps if name in step.who]
        kinds = {step.kind for step in own if "already" not in step.marks}
        if at > last and kinds.isdisjoint(("leave", "watch", "enter", "drift")):
            steps = (Step("enter", (name,), marks=_BACK), *story[at].steps)
            story[at] = replace(story[at], steps=steps)
    return story
