"""Whom a rule binds: the public, or the authority that makes it."""

import re

from folkmoot.casting.statements.parts import PAUSE, unnumbered
from folkmoot.core.language import has_han


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# "Requires landlords to", "the duty of the occupier to" and "no person shall" hold their subject.
_HELD = _pattern(r"^(?:requires?|obliges?|\w+ the \w+ of|no) (.+) (?:to|shall|may) ?$")
_MODAL = _pattern(r"\b(?:shall|must|may|will|would)\b|应当|必须|不得|可以|负责(?!人)")
_JOINERS = _pattern(
    r"^(?:(?:and|or|but|then|also)\b ?|并且?|且|但是?|还|也|均|都|同时|一般|原则上)+"
)
_ASIDE = _pattern(
    r"(?:if|where|when|unless|within|before|after|on|in|at|by|for|from|to|under|subject|except|"
    r"who|which|including|as|upon)\b|(?:在|自(?![然行])|对|为|按照|根据|依[照据]|除|如|若|或者|经(?![营销纪])|符合|有下列)[^的]*(?:的.*[前后时内中外下])?$"
)
_MODIFIER = _pattern(r" (?:who|that|which|with|in|at|on|for|of|under|\w+ed (?:by|under|to|in))\b.*")
_CHINESE_MODIFIER = _pattern(
    r"(?<=..)(?:在|对(?![外象])|经(?![营销纪济办])|[收接]到|发现|认为|作出|依[法照据]|根据|按照|履行|实施|开展|进行).*"
)
_AND = _pattern(" (?:and|or) ")
_AUTHORITY = _pattern(
    r"\b(?:councils?|authorit(?:y|ies)|governments?|minist(?:ers?|ry)|secretary|departments?|"
    r"commission(?:er)?s?|regulators?|mayor|governor|police|inspectors?|constables?|officials?|"
    r"registrar|courts?|tribunal|bureau|administrat(?:or|ion)|municipality|parliament|"
    r"(?:the|this) (?:[\w-]+ ){0,3}(?:agency|board|committee|office|city|county|state|director)|"
    r"(?:an|the|police|enforcement|authori[sz]ed|council|licensing) officers?|"
    r"(?-i:[Tt]he [A-Z]{3,5}))$|"
    r"(?:政府|部门|机关|[局厅署]|[^业]部|街道办?|办事处|办公室|(?<!业主)委员会?|[管居村健改]委会?|法院|检察院|"
    r"国务院|^国家|^本[市省县区]|(?:执法|管理|监督|救援|经办|监管)机构|(?:执法|检查)人员|民警|警察)"
    r"(?:等|[及和]其|的)?(?:工作人员)?(?:每.{1,3}|还|也|均)?$"
)
_SPEAKER = _pattern(r"\b(?:we|i)$|^our |^(?:我们?|[我本](?:公司|[司校院厂店局行]))")
_DONE_BY = _pattern(r"^[^,.;]{0,40}? by ([^,.;]+)|^由([^，。；]{2,16}?(?:政府|部门|机关|财政))")
_NOBODY = _pattern(
    r"^(?:it|this|that|there|nothing\b.*|something)$|"
    r"^(?:this|these|the) (?:\w+ )?(?:act|regulations?|order|by-?laws?|ordinance|section|part|"
    r"policy|rules?|provisions?)\b|^(?:sub)?(?:section|paragraph|article) \S+$"
)
# What follows "shall" in a definition, a principle or a right.
_NO_DEMAND = _pattern(
    r" ?(?:mean|include|apply to|come into|take effect|expire|prevail|receive|enjoy|continue to|"
    r"have (?:the (?:same )?)?(?:right|power|effect|meaning|been|seemed|felt|known)|feel|seem|"
    r"be (?:known|cited|governed|deemed|construed|"
    r"treated|entitled|eligible|exempt|free|told|informed|"
    r"notified|consulted|compensated|reimbursed|refunded|offered|given|hard|difficult))\b|"
    r"遵循|坚持|贯彻|体现|视为|享[有受]|得到|受到|(?:依法|及时)?(?:予以|给予|受理|查处)|纳入[^，。]*(?:预算|规划)"
)


def subject_of(before: str, cue: str) -> str:
    """Of the rule that `cue` words, given all of its sentence up to there. There may be none.

    In "to protect residents, dogs must not…" it is the dogs. In "…，并应当" it was named earlier.
    """
    if held := _HELD.match(cue):
        return held[1]
    phrases = [
        _JOINERS.sub("", _MODAL.split(phrase)[0].strip()).strip()
        for phrase in reversed(PAUSE.split(unnumbered(before)))
    ]
    return next((phrase for phrase in phrases if phrase and not _ASIDE.match(phrase)), "")


def is_authority(subject: str) -> bool:
    """Not so "drivers licensed by the council", nor "employers and the council"."""
    if has_han(subject):
        head = _CHINESE_MODIFIER.sub("", subject)
        head = head if head.endswith("的工作人员") else head.rstrip("的").rpartition("的")[2]
        # Offices are listed with one noun for all: 住房和城乡建设部门.
        return bool(_AUTHORITY.search(head))
    return all(_AUTHORITY.search(each) for each in _AND.split(_MODIFIER.sub("", subject)))


def is_speaker(subject: str) -> bool:
    return bool(_SPEAKER.search(subject))


def is_official_task(subject: str, rest: str) -> bool:
    """`rest` follows the cue, and names the doer in "a list shall be kept by the council"."""
    doer = _DONE_BY.match(rest)
    passive = doer and (doer[2] or rest.lstrip().startswith("be "))
    return is_authority(subject) or bool(doer and passive and is_authority(doer[1] or doer[2]))


def demands_nothing(subject: str, rest: str) -> bool:
    return bool(_NOBODY.match(subject) or _NO_DEMAND.match(rest))
