"""Which way a piece of text leans on the proposal.

A chat model is simply asked. The small encoders miss what "the ruling" or "the plan" points to,
so with them several weak witnesses are added up, words of approval and protest among them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import tanh

from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words
from folkmoot.casting.direction import main_sign
from folkmoot.casting.segments import Stake, concern_sides, concerns_of
from folkmoot.core.language import detect_language, to_simplified
from folkmoot.core.tasks import Verdict

_MEASURES = Words(
    r"(?:ruling|sentence|judge?ment|verdict|decision|plan|proposal|bill|law|ban|rule|measure|"
    r"reform|move|policy|project|order|scheme|change|government)s?\b|"
    r"方案|政策|决定|提案|草案|法案|判决|[禁命]令|规定|新规|项目|计划|措施|此举|改革"
)
_MEASURE = rf"(?:\S+ ){{0,4}}?(?:{_MEASURES.pattern})"
_PRAISE = Words(r"welcom|applaud|prais|hail|欢迎|称赞|肯定")
_WITHOUT_IT = Words(
    r"without (?:the|this|it\b)|if not\b|unless|otherwise|不[^，。]{1,6}就|否则|若不|如果不"
)
_APPROVES = Words(
    r"support(?:s|ed|ing)?\b(?! (?:data|staff))|in favou?r|welcom|back(?:s|ed|ing)\b|endors|applaud|"
    r"prais(?:ed|es|ing)|hail(?:s|ed)|defend|victory|historic\b|landmark|overdue|legitimate|justified|"
    r"(?:right|best|only responsible) (?:thing|decision|choice|way|news)|good news|is necessary|"
    rf"(?:pass|approve|apply|application of|enforce|execute|implement|respect|uphold|adopt) {_MEASURE}|"
    r"支持|赞成|赞同|欢迎|称赞|肯定|辩护|正当性|合理|势在必行|有必要|值得|早该|力挺"
)
_PROTESTS = Words(
    r"oppos(?:e|ing)|opposition to|condemn|critici[sz]|denounc|slam|reject|dismiss|resist|protest|"
    r"object(?:s|ed|ion)|boycott|strike\b|fight|appalled|horrified|outrage|angry|anger|furious|"
    r"dangerous|reckless|mistake|unfair|unjust|indefensible|unacceptable|punish|counter-?measures?|"
    rf"sue[sd]?\b|lawsuit|(?:challenge|repeal|stop|block|scrap|overturn|withdraw|throw|against) {_MEASURE}|"
    r"反对|批评|痛批|抨击|谴责|指责|质疑|抗议|抵制|罢工|起诉|诉讼|挑战|撤回|退回|愤怒|不满|不高兴|"
    r"不公|违法|毫无道理|打压|绝不|无法接受"
)
_NEGATED = re.compile(
    r"(?:\b(?:not|never|no|cannot|n't|refused? to)(?: \w+)? |[不未没无][有会再能太]?)$"
)
_ENACTS = Words(
    r"propos(?:e|ing)|plans? to|announc|order(?:s|ed)|introduc|tabled|ruled|decided|applied to|"
    r"signed|approved|request|ask(?:s|ed|ing)|drew up|下令|签署|宣布|计划|提出|决定|裁定|批准|发布"
)
_TONES = {
    "en": (
        "{} is in favour of it.",
        "{} is against it.",
        "This is a good thing.",
        "This is a bad thing.",
    ),
    "zh": ("{}表示支持。", "{}表示反对。", "这是好事。", "这是坏事。"),
}
# The encoder hears some approval in any plain announcement.
_APPROVAL_FLOOR = 0.45


@dataclass(frozen=True)
class Saying:
    text: str
    speaker: str = ""


def read_leans(brief: Brief, stakes: Sequence[Stake], sayings: Sequence[Saying]) -> list[float]:
    """For each saying, from -1 (against) to 1 (for)."""
    judge = brief.backend.judge
    stances = judge.judge_stance([(saying.text, brief.proposal.text) for saying in sayings])
    if brief.backend.writer:
        return [_lean(stance) for stance in stances]
    tones = _tones(brief, stakes, sayings)
    sides = concern_sides(stakes)
    leans = []
    for saying, stance, tone in zip(sayings, stances, tones, strict=True):
        if saying.speaker and _enacts(brief, saying.text):
            leans.append(0.9)
            continue
        attitude = _attitude(brief, saying.text)
        if tone < 0 and attitude >= 0:
            tone *= _whose_worry(saying.text, stakes, sides, attitude)
        leans.append(tanh(0.9 * attitude + tone + 0.25 * _lean(stance)))
    return leans


def _lean(verdict: Verdict | None) -> float:
    return verdict.lean if verdict else 0.0


def _whose_worry(
    text: str, stakes: Sequence[Stake], sides: dict[str, float], attitude: float
) -> float:
    """1 where a gloomy text blames the proposal, and -1 where it blames things as they are.

    A worry belongs to the side that holds the concern: deaths at a crossing are an argument for
    the speed limit.
    """
    if attitude > 0 or _WITHOUT_IT.find(text):
        return -0.5
    side = sum(sides[c.id] for c in concerns_of(stakes) if c.words.find(text))
    return -min(side, 1.0) if side > 0.3 else 1.0


def _attitude(brief: Brief, text: str) -> float:
    simplified = to_simplified(text)
    # People praise many things in passing, but seldom protest at what is beside the point.
    on_the_matter = _MEASURES.find(text) or brief.overlap(text) >= 0.15
    votes = [
        -sign if _NEGATED.search(simplified[: match.start()]) else sign
        for sign, words in ((1, _APPROVES), (-1, _PROTESTS))
        for match in words.find(text)
        if sign < 0 or on_the_matter or not _PRAISE.find(match[0])
    ]
    return sum(votes) / max(len(votes), 1)


def _enacts(brief: Brief, text: str) -> bool:
    """Whether the speaker is the one who puts the proposal forward."""
    return (
        bool(_ENACTS.find(text))
        and not _PROTESTS.find(text)
        and brief.overlap(text) >= 0.3
        and main_sign(text) == main_sign(brief.proposal.text)
    )


def _tones(brief: Brief, stakes: Sequence[Stake], sayings: Sequence[Saying]) -> list[float]:
    """How glad or gloomy each saying is, from pairs of opposite statements put to the judge."""
    questions = [_opposites(saying, stakes) for saying in sayings]
    pairs = [
        (saying.text, statement)
        for saying, opposites in zip(sayings, questions, strict=True)
        for pair in opposites.values()
        for statement in pair
    ]
    verdicts = iter(v or Verdict(0, 0) for v in brief.backend.judge.entail(pairs))
    tones = []
    for opposites in questions:
        answers = {key: (next(verdicts), next(verdicts)) for key in opposites}
        good, bad = answers.pop("news")
        tone = 0.3 * (good.lean - bad.lean)
        if "speaker" in answers:
            glad, sorry = answers.pop("speaker")
            approval = (glad.lean - sorry.lean) / 2
            tone += 0.8 * (min(approval, 0) + max(approval - _APPROVAL_FLOOR, 0))
        tones.append(
            tone + 0.6 * max((w.yes - f.yes for w, f in answers.values()), key=abs, default=0)
        )
    return tones


def _opposites(saying: Saying, stakes: Sequence[Stake]) -> dict[str, tuple[str, str]]:
    language = detect_language(saying.text)
    glad, sorry, good, bad = _TONES[language]
    opposites = {"news": (good, bad)}
    if saying.speaker:
        opposites["speaker"] = (glad.format(saying.speaker), sorry.format(saying.speaker))
    touched = [c for c in concerns_of(stakes) if c.words.find(saying.text)][:2]
    return opposites | {c.id: c.wording[language][1:3] for c in touched}
