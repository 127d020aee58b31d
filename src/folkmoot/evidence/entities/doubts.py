"""Check the names that only look like actors: acronyms and capitalised common words."""

import re
from collections.abc import Mapping, Sequence

from folkmoot.core.graph import Kind
from folkmoot.core.language import has_han
from folkmoot.core.tasks import Judge
from folkmoot.evidence.catalogue import known_types, words
from folkmoot.evidence.entities.names import Name, is_acronym
from folkmoot.evidence.entities.titles import address_of
from folkmoot.evidence.speech import is_subject

_MOST_DOUBTS = 75
_UNSURE = 0.6
_COUNTED = re.compile(r"\b(?:an?|this|each|any|\d+) $", re.IGNORECASE)
_NEXT_WORD = re.compile(r"(?: (\w+))?")
# An entailment model seldom affirms "X is an organization" of an acronym, but it does deny the
# opposite, so both are asked.
_CLAIMS = {
    "person": ("{} is a person.", "{} is a thing, not a person."),
    "organization": ("{} is an organization.", "{} is a thing, not an organization."),
}


def acts(same: Sequence[Name]) -> bool:
    """Whether the name is ever the subject of a verb that needs a will."""
    return any(
        is_subject(name.sentence.text, name.start, name.end, strict=True)
        and not re.match(r" \w+ing\b", name.after)
        for name in same
    )


def refute(
    uses: Mapping[str, Sequence[Name]],
    kinds: Mapping[str, Kind],
    ordinary: frozenset[str],
    judge: Judge,
) -> list[str]:
    """The keys of the doubtful names that the judge does not bear out.

    Only the most frequent are put to the judge. The rest stand if they act.
    """
    doubtful = [key for key, same in uses.items() if _is_doubtful(same, ordinary)]
    asked: dict[str, Name] = {}
    refuted = []
    for key in sorted(doubtful, key=lambda key: -len(uses[key])):
        prose = [name for name in uses[key] if name.sentence.passage.kind == "prose"]
        if prose and len(asked) < _MOST_DOUBTS:
            asked[key] = max(prose, key=lambda name: (acts([name]), name.confidence))
        elif not acts(uses[key]):
            refuted.append(key)
    pairs = [
        (name.sentence.passage.text, claim.format(name.written))
        for key, name in asked.items()
        for claim in _CLAIMS[kinds[key]]
    ]
    verdicts = judge.entail(pairs) if pairs else []
    for key, actor, thing in zip(asked, verdicts[::2], verdicts[1::2], strict=True):
        if actor and thing and actor.lean - thing.lean < _proof_needed(uses[key], ordinary):
            refuted.append(key)
    return refuted


def _is_doubtful(same: Sequence[Name], ordinary: frozenset[str]) -> bool:
    first = same[0]
    if has_han(first.sentence.text) or any(map(address_of, same)):
        return False
    return (
        all(word in ordinary or word.isdigit() for word in first.key.split())
        or all(any(map(is_acronym, name.text.split())) for name in same)
        or max(name.confidence for name in same) < _UNSURE
    )


def _proof_needed(same: Sequence[Name], ordinary: frozenset[str]) -> float:
    """How far the judge must favour an actor over a thing, from -2 to 2."""
    if acts(same):
        return -0.3
    if 2 * sum(map(_used_as_thing, same)) > len(same):
        return 0.6
    key = same[0].key
    is_known = any(key in known.hints for known in known_types().values())
    if key in ordinary or (is_acronym(same[0].text) and not is_known):
        return 0.15
    return (
        0.0
        if ordinary.issuperset(key.split()) or (same[0].text.isupper() and not is_known)
        else -0.2
    )


def _used_as_thing(name: Name) -> bool:
    """As in "an MRI", "the ICI system" or "AD 2018"; not as in "a UN report"."""
    following = match[1] or "" if (match := _NEXT_WORD.match(name.after)) else ""
    if following in words("thing_nouns") or following.isdigit():
        return True
    ends_phrase = not following or following in words("function_words")
    return ends_phrase and _COUNTED.search(name.before) is not None
