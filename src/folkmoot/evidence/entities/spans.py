"""Mend the judge's mentions in one sentence, so that each covers one whole name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from folkmoot.core.graph import Kind
from folkmoot.core.language import HAN, has_han
from folkmoot.core.tasks import Mention
from folkmoot.evidence.catalogue import any_of, heads, known_types, words
from folkmoot.evidence.entities.names import (
    CAPITALISED,
    Name,
    Sentence,
    head_words,
    key_of,
    longest_apart,
)
from folkmoot.evidence.speech import is_subject

_RUN = re.compile(rf"(?<![\w-])(?:(?:[A-Z]\.){{2,}}|{CAPITALISED})(?: (?:& )?{CAPITALISED})*")
_COMPLEMENT = re.compile(rf" (?:of|for|on) (?:the )?{CAPITALISED}(?: {CAPITALISED})*")
_CONJUNCT = re.compile(rf" (?:and|&) {CAPITALISED}(?: {CAPITALISED})*")
_LOOSE_START = re.compile(r"(?:[\W_]+|(?:the|of|and|for) )*")
_LOOSE_END = re.compile(r"(?:['’]s|[\W_]| (?:the|of|and|for|on))+$")
_WEB_ADDRESS = re.compile(r"\w@|://|www\.|\\|\.(?:com|org|gov)/")
_CODE = re.compile(r"[<>=]|\d\W+\d|(?:[A-Z]+\d+){2}")
_WORD_CHARACTER = re.compile(rf"[^\W_{HAN}]")
_OWN_FULL_STOP = re.compile(
    r"(?<=[A-Z]\.[A-Z])\.|(?:(?<= Inc| Ltd)|(?<= Corp)|(?<= Co| Jr| Sr))\.(?=[,)）]| [a-z(])"
)
_AFTER_LEGAL_SUFFIX = re.compile(
    r"(?:(?<=\w Company)|(?<= Ltd)|(?<= Ltd\.)|(?<= Inc\.)) (?!of|Limited|Inc|Ltd)\w+$"
)
_CREDIT = re.compile(
    r"(?:\b(?:image|photo|photograph|picture|credit)s?(?: by|:)|©"
    r"|(?:摄影|图片?|图源)[：:／/])[^.。]*$",
    re.I,
)
_PARTY_AND_STATE = re.compile(r"[DRI]-[A-Z]\w*")
_LATIN_NAME = re.compile(r"(?<![A-Za-z0-9])[A-Z][A-Za-z]{2,}(?: [A-Z][A-Za-z]+)*(?![A-Za-z0-9])")
_STRAY_BRACKET = re.compile(r"[^（()）]+(?=[)）]|[（(][^)）]*$)")
_DESCRIBED_BODY = re.compile(r"(?:官媒|媒体|母公司|子公司)?(?P<name>..+?)(?:的?母公司)?")
_ENDS_OF_BODIES = ("署", "局", "总队", "协会", "基金会")
_ANY_FIRM = ("公司", "企业", "学校", "医院", "组织", "团队")
_NO_BODY = re.compile("(?:[东西南北中内外全干总]部|[当结格布]局|[母子]公司)$")
_RULE_CONFIDENCE = 0.9


def mend(sentence: Sentence, mentions: Sequence[Mention]) -> list[Name]:
    names = [Name(sentence, m.start, m.end, m.kind, max(m.confidence, 0.01)) for m in mentions]
    names = [tidy for name in names if (tidy := _tidy(name))]
    if has_han(sentence.text):
        wholes = [
            *chinese_bodies(names),
            *_unfound_bodies(sentence, names),
            *_latin_names(sentence, names),
        ]
    else:
        wholes = list(_headed_phrases(sentence, names))
    return [name for name in longest_apart([*wholes, *names]) if not is_aside(name)]


def is_aside(name: Name) -> bool:
    """Whether the name is part of a picture credit, a web address or a reference number."""
    token = re.split(r"[^!-~]", name.before)[-1] + name.text + re.split(r"[^!-~]", name.after)[0]
    return bool(
        _CREDIT.search(name.before) or _WEB_ADDRESS.search(token) or _CODE.search(name.text)
    )


def forms_of_address() -> frozenset[str]:
    return words("male_address") | words("female_address") | words("neutral_address")


def _tidy(name: Name) -> Name | None:
    text, start, end = name.sentence.text, name.start, name.end
    while _within_word(text, start):
        start -= 1
    while _within_word(text, end):
        end += 1
    if loose := _LOOSE_START.match(text, start, end):
        start = loose.end()
    if stray := _STRAY_BRACKET.match(text, start, end):
        end = stray.end()
    if loose := _LOOSE_END.search(text, start, end):
        end = loose.start()
    if _OWN_FULL_STOP.match(text, end):
        end += 1
    if name.kind == "organization" and (suffix := _AFTER_LEGAL_SUFFIX.search(text, start, end)):
        end = suffix.start()
    if name.kind == "organization" and (bare := _DESCRIBED_BODY.fullmatch(text, start, end)):
        start, end = bare.span("name")
    if name.kind == "person" and (bare := _titled_name().fullmatch(text, start, end)):
        start, end = bare.span("name")
    tidy = replace(name, start=start, end=end)
    return tidy if _could_be_name(tidy) else None


def _within_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and all(map(_WORD_CHARACTER.match, text[at - 1 : at + 1]))


@cache
def _titled_name() -> re.Pattern[str]:
    titles = [*heads("person"), *forms_of_address()]
    english, chinese = any_of(titles, chinese=False), any_of(titles, chinese=True)
    return re.compile(
        rf"(?:{english}\.? |副?{chinese}(?=..))*(?P<name>.+?)(?:(?<=..)副?{chinese})?",
        re.IGNORECASE,
    )


def _could_be_name(name: Name) -> bool:
    if len(name.key) < 2 or not re.search(r"[^\W\d_]", name.key) or name.text.islower():
        return False
    if name.key in forms_of_address() or _PARTY_AND_STATE.fullmatch(name.text):
        return False
    if has_han(name.key):
        return name.key not in heads("person")
    if name.key in words("calendar"):
        return name.kind == "person"
    return name.text.isupper() or name.key not in words("function_words")


def _headed_phrases(sentence: Sentence, names: Sequence[Name]) -> Iterator[Name]:
    """Capitalised phrases built on a word such as Council, University or Act."""
    text = sentence.text
    if text.isupper() or (sentence.passage.kind == "heading" and not re.search(r" [a-z]{5}", text)):
        return  # Capitals say nothing here.
    for run in _RUN.finditer(text):
        tokens = [(run.start() + w.start(), w[0]) for w in re.finditer(r"\S+", run[0])]
        last = next((i for i in reversed(range(len(tokens))) if _kind_built_on(tokens[i][1])), None)
        of_only = text.startswith(" of ", run.end()) and (
            tokens[-1][1].lower() in words("heads_before_of")
        )
        if of_only:
            last = len(tokens) - 1
        if last is None:
            continue
        first = last
        while first > 0 and _belongs_to_phrase(*tokens[first - 1], names):
            first -= 1
        start, end = tokens[first][0], tokens[last][0] + len(tokens[last][1])
        if text.startswith(" District", end):
            end += len(" District")
        end = _with_complement(text, end, names)
        inner = [name for name in names if name.overlaps(start, end)]
        sticks_out = any(name.start < start or name.end > end for name in inner)
        is_person = any(n.kind == "person" and (n.start, n.end) == (start, end) for n in inner)
        if " " in text[start:end] and not sticks_out and not is_person:
            kind = _kind_built_on(tokens[last][1]) or "organization"
            yield Name(sentence, start, end, kind, _RULE_CONFIDENCE)


def _kind_built_on(word: str) -> Kind | None:
    if word.lower() in heads("organization"):
        return "organization"
    return "other" if word.istitle() and word.lower() in known_types()["law"].heads else None


def _belongs_to_phrase(start: int, word: str, names: Sequence[Name]) -> bool:
    if any(name.overlaps(start, start + len(word)) for name in names):
        return True
    plain = key_of(word)
    ordinary = words("function_words") | words("calendar") | heads("person").keys()
    return start > 1 and plain not in ordinary


def _with_complement(text: str, end: int, names: Sequence[Name]) -> int:
    for pattern in (_COMPLEMENT, _CONJUNCT):
        more = pattern.match(text, end)
        if more is None:
            break
        inner = [name for name in names if name.overlaps(*more.span())]
        if any(name.start < end for name in inner):
            end = max(name.end for name in inner if name.start < end)
            continue
        plain = key_of(more[0]).split()
        apart = words("calendar") | heads("person").keys() | forms_of_address()
        if not apart.isdisjoint(plain):
            break
        own_name = pattern is _CONJUNCT or plain[0] != "of"
        if any(name.kind == "person" or own_name for name in inner):
            break
        end = more.end()
    return end


def _unfound_bodies(sentence: Sentence, names: Sequence[Name]) -> Iterator[Name]:
    """A noun and a word that ends only the names of bodies: 渔业 + 署."""
    opening = None
    for start, end, tag in sentence.tokens:
        word = sentence.text[start:end]
        if word in _ENDS_OF_BODIES:
            begins = opening
        else:
            is_whole = len(word) > 2 and word.endswith((*_ENDS_OF_BODIES, "政府")) and tag == "nt"
            begins = start if is_whole else None
        if begins is not None and not any(name.overlaps(begins, end) for name in names):
            yield Name(sentence, begins, end, "organization", _RULE_CONFIDENCE)
        opening = start if len(word) > 1 and tag.startswith(("n", "j", "vn")) else None


def _latin_names(sentence: Sentence, names: Sequence[Name]) -> Iterator[Name]:
    """In Chinese text, capitals mark a name. It is an organization only if it acts."""
    for run in _LATIN_NAME.finditer(sentence.text):
        if not any(name.overlaps(*run.span()) for name in names):
            is_actor = is_subject(sentence.text, *run.span(), strict=True)
            yield Name(
                sentence,
                *run.span(),
                "organization" if is_actor else "other",
                0.5 if is_actor else 0.01,
            )


def chinese_bodies(names: Sequence[Name]) -> Iterator[Name]:
    """A name and the word for a body that follows it: 某某县 + 政府, 某某市 + 教育 + 局."""
    for name in names:
        if name.kind not in ("place", "organization"):
            continue
        if re.match(r"([局署厅部])副?\1长", name.after):
            yield replace(name, end=name.end + 1, kind="organization")
            continue
        sentence, whole = name.sentence, None
        for start, end, tag in sentence.tokens:
            if end <= name.end:
                continue
            word = sentence.text[max(start, name.end) : end]
            if end - name.end > 8 or word in heads("person") or not has_han(word):
                break
            if _names_body(word):
                whole = replace(name, end=end, kind="organization")
                break
            # A name that is already a body's goes on only through another name.
            if not tag.startswith(("nr", "nz") if _names_body(name.key) else ("n", "j", "vn")):
                break
        # "某国公司" is any firm of that country.
        if whole and not (name.kind == "place" and whole.text[len(name.text) :] in _ANY_FIRM):
            yield whole


def _names_body(word: str) -> bool:
    is_headed = any(head in heads("organization") for head in head_words(word))
    return is_headed and not _NO_BODY.search(word)
