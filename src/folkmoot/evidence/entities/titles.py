"""A person's office, from the words on either side of the name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from folkmoot.core.language import has_han
from folkmoot.evidence.catalogue import any_of, heads, words
from folkmoot.evidence.entities.names import CAPITALISED, Name, Span
from folkmoot.evidence.entities.spans import forms_of_address

_PREPOSITION = r"(?:of|for|to|at|on|in|with)"
_PROPER_COMPLEMENT = re.compile(
    rf"(?: {_PREPOSITION} (?:the )?{CAPITALISED}(?:,? (?:(?:and|&|the|of|for) )*{CAPITALISED})*)? "
)
_COMPLEMENT = re.compile(
    rf"(?: and (?:\w+ )?\w+)?(?: {_PREPOSITION}(?: (?:\([^()]*\)|(?:[A-Z]\.)+|[\w&'’-]+)){{1,12}})?"
)
_CLAUSE_WORD = re.compile(
    r" (?:said|says|told|who|which|that|has|have|had|is|was|were|will|would|since|because|when"
    r"|[a-z]{3,}ed(?= (?:the|a|an|that|to|on|it)\b))\b"
)
_OPENS_APPOSITION = re.compile(
    r"(?:, \d\d)?(?:,| \(| is| was|, who is) ?(?:(?:the|an?|its|their) )?(?:\d\d-year-old )?"
)
_DETERMINER = re.compile(r"(?:\b(?:[Tt]he|[Aa]n?|[Ii]ts|[Tt]heir) |\w['’]s )(?:[a-z-]+ ){1,2}$")
_CHINESE_JOINT = re.compile(r"(?:[（(][^（()）]{1,40}[)）]的?|的)$")
_CHINESE_NOUN_TAGS = ("n", "j", "vn", "b", "eng", "l")


@dataclass(frozen=True)
class Title(Span):
    """Where a person's office is given."""


def address_of(name: Name) -> str:
    """The form of address that goes with the name, such as "Ms" or "先生", as written."""
    if has_han(name.text):
        return found[0] if (found := _patterns().chinese_address.match(name.after)) else ""
    return found[1] if (found := _patterns().address.search(name.before[-10:])) else ""


def find_titles(names: Sequence[Name]) -> dict[Name, Title]:
    """The titles of the people among one sentence's names."""
    titles: dict[Name, Title] = {}
    taken = 0
    for person in names:
        if person.kind != "person":
            continue
        others = [name for name in names if name is not person]
        if has_han(person.sentence.text):
            span = _chinese_before(person, others) or _chinese_after(person)
        else:
            spans = _english_before(person, others, taken), _english_after(person, others)
            span = max(filter(None, spans), key=lambda span: span[1] - span[0], default=None)
        if span:
            titles[person] = Title(person.sentence, *span)
            taken = span[1]
    return titles


def title_words(title: str) -> list[str]:
    """The catalogue's words in the main part of a title, the last of them first."""
    if has_han(title):
        return _patterns().chinese_title.findall(title)[::-1]
    main = re.split(rf" {_PREPOSITION} ", title)[0]
    return [word.lower() for word in reversed(_patterns().title.findall(main))]


@dataclass(frozen=True)
class _Patterns:
    address: re.Pattern[str]
    chinese_address: re.Pattern[str]
    title: re.Pattern[str]
    chinese_title: re.Pattern[str]
    chinese_title_last: re.Pattern[str]
    chinese_title_first: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    english, chinese = (any_of(heads("person"), chinese=script) for script in (False, True))
    modifier = any_of(words("title_modifiers"), chinese=True)
    return _Patterns(
        re.compile(rf"\b((?=[A-Z])(?i:{any_of(forms_of_address(), chinese=False)})\.?) $"),
        re.compile(any_of(forms_of_address(), chinese=True)),
        re.compile(rf"\b({english})(?:[ -](?:general|elect|emeritus))?\b(?!['’])", re.IGNORECASE),
        re.compile(chinese),
        re.compile(rf"{modifier}*{chinese}$"),
        re.compile(rf"{modifier}*{chinese}"),
    )


def _english_before(person: Name, others: Sequence[Name], taken: int) -> tuple[int, int] | None:
    """ "Minister of Health X", or "The head of the clinic, X,". Text up to `taken` is another's."""
    text = person.sentence.text
    address = address_of(person)
    stop = person.start - (len(address) + 1 if address else 0)
    set_off = text[stop - 2 : stop] == ", "
    if set_off and not re.match(r"[,.;:]|$| \(| said", person.after):
        return None
    for word in _patterns().title.finditer(text, max(taken, stop - 140), stop):
        if any(n.kind == "person" and n.overlaps(word.start(), stop) for n in others):
            continue
        if set_off:
            fits = _COMPLEMENT.fullmatch(text, word.end(), stop - 2) is not None
            fits = fits and not _CLAUSE_WORD.search(text, word.end(), stop)
        else:
            fits = _PROPER_COMPLEMENT.fullmatch(text, word.end(), stop) is not None
        if fits:
            return _english_start(text, word.start(), others), stop - (2 if set_off else 1)
    return None


def _english_start(text: str, start: int, others: Sequence[Name]) -> int:
    """Where the title begins whose main word is at `start`."""
    while previous := re.search(r"([\w.&'’]+)[ -]$", text[max(0, start - 40) : start]):
        word, begins = previous[1], start - len(previous[0])
        within = next((name for name in others if name.overlaps(begins, start)), None)
        plain = word.lower()
        if within and within.kind != "person":
            start = min(within.start, begins)
        elif within or plain in words("function_words") or plain in words("calendar"):
            break
        elif _modifies_title(word, text[:start]):
            start = begins
        else:
            break
    return start


def _modifies_title(word: str, up_to_title: str) -> bool:
    if word[0].isupper() or word in words("title_modifiers") or word in heads("person"):
        return True
    follows_article = _DETERMINER.search(up_to_title[-60:]) and not word.endswith(
        ("ed", "ing", "s")
    )
    return bool(follows_article) or word.endswith(("'s", "’s"))


def _english_after(person: Name, others: Sequence[Name]) -> tuple[int, int] | None:
    """ "X, chair of the Y"."""
    text = person.sentence.text
    opening = _OPENS_APPOSITION.match(text, person.end)
    if opening is None:
        return None
    start = opening.end()
    for word in _patterns().title.finditer(text, start, start + 90):
        if _patterns().title.match(text, word.end() + 1) and text[word.end()] == " ":
            continue  # "chief executive officer" goes on.
        modifiers = text[start : word.start()]
        few_words = re.fullmatch(r"(?:[\w.&'’]+[ -]){0,3}", modifiers) and words(
            "function_words"
        ).isdisjoint(modifiers.lower().split())
        if not few_words and _english_start(text, word.start(), others) > start:
            return None
        complement = _COMPLEMENT.match(text, word.end())
        end = complement.end() if complement else word.end()
        if clause := _CLAUSE_WORD.search(text, word.end(), end + 6):
            if clause.start() == word.end() and clause[0] in (" said", " says", " told"):
                return None  # "X, the mayor said, was wrong."
            end = min(end, clause.start())
        elif not re.match(r"[,.;:)]|$| \(| [-–—]", text[end : end + 2]):
            return None
        # A signature block goes on: "X, Manager, Coastal Branch".
        unit = [n for n in others if n.kind == "organization" and text[end : n.start] == ", "]
        if unit and word[0].istitle():
            end = unit[0].end
        end = max([end, *(name.end for name in others if name.start < end)])
        if re.match(r"(?:said|says|told|met|asked|and) ", modifiers):
            return None
        people = (n for n in others if n.kind == "person" and n.overlaps(start, end))
        return None if any(people) else (start, end)
    return None


def _chinese_before(person: Name, others: Sequence[Name]) -> tuple[int, int] | None:
    """某某大学教授 + the name."""
    sentence = person.sentence
    word = _patterns().chinese_title_last.search(
        sentence.text, max(0, person.start - 12), person.start
    )
    if word is None:
        return None
    start = max((cut for cut in sentence.cuts if cut <= word.start()), default=0)
    ends_at = {name.end: name for name in others}
    tokens = {end: (begins, tag) for begins, end, tag in sentence.tokens}
    common_nouns = 0
    while start > 0:
        name = next((n for n in others if n.start < start <= n.end), None)
        if name is None and (joint := _CHINESE_JOINT.search(sentence.text, 0, start)):
            name = ends_at.get(joint.start())
            name = name if name and name.kind == "organization" else None
        if name:
            if name.kind == "person":
                break
            start = name.start
            continue
        begins, tag = tokens.get(start, (0, ""))
        modifier = sentence.text[begins:start] in words("title_modifiers")
        if common_nouns == 3 or not (modifier or tag.startswith(_CHINESE_NOUN_TAGS)):
            break
        start, common_nouns = begins, common_nouns + 1
    return start, person.start


def _chinese_after(person: Name) -> tuple[int, int] | None:
    """The name + 小队长, or the name + 是某某大学教授。"""
    text = person.sentence.text
    if word := _patterns().chinese_title_first.match(text, person.end):
        # 代表 is as often the verb "represents".
        return None if word[0] == "代表" else word.span()
    stated = re.compile(r"(?:现任|担任|是)(?:一[名位])?([^，。；]{2,24})[，。；]").match(
        text, person.end
    )
    return stated.span(1) if stated and _patterns().chinese_title_last.search(stated[1]) else None
