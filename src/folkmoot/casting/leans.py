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
_WITHOUT_IT = Words(r"without (?:the|this|it\b)|if not\b|unless|不[^，。]{1,6}就|否则|若不|如果不")
_FORESEES = Words(
    r"will\b|would|could|means?\b|将|(?<![协工渔社机与员听场证])会(?![议场员长的])|可能"
)
_WORRIES = Words(r"fears?\b|worr|concerned|warn|担心|担忧|忧心|警告")
_APPROVES = Words(
    r"support(?:s|ed)?\b|in favou?r|welcom|back(?:s|ed|ing)\b|endors|applaud|prais(?:ed|es|ing)|"
    r"hail(?:s|ed)|defend|victory|historic\b|landmark|overdue|legitimate|justified|is necessary|"
    r"(?:right|best|responsible) (?:thing|decision|choice|way|news)|good news|"
    r"(?:intended|designed|aims?) to|"
    rf"(?:pass|approve|apply|enforce|execute|implement|respect|uphold|adopt) {_MEASURE}|"
    r"支持|赞成|赞同|欢迎|称赞|肯定|辩护|正当性|合理|势在必行|有必要|值得|早该|力挺|旨在"
)
_PROTESTS = Words(
    r"oppos(?:e|ing)|opposition to|condemn|critici[sz]|denounc|slam|reject|dismiss|resist|protest|"
    r"object(?:s|ed|ion)|boycott|strike\b|fight|appalled|horrified|outrage|angry|anger|furious|"
    r"dangerous|reckless|mistake|unfair|unjust|indefensible|unacceptable|punish|counter-?measure|"
    r"sue[sd]?\b|lawsuit|"
    rf"(?:challenge|repeal|stop|block|scrap|overturn|withdraw|throw|against) {_MEASURE}|"
    r"反对|批评|痛批|抨击|谴责|指责|质疑|抗议|抵制|罢工|起诉|诉讼|挑战|撤回|退回|愤怒|不满|不高兴|"
    r"不公|毫无道理|打压|绝不|无法接受"
)
_NEGATED = re.compile(
    r"(?:\b(?:not|never|no|cannot|n't|refused? to)(?: \w+)? |[不未没无][有会再能太]?)$"
)
_ENACTS = Words(
    r"propos(?:e|ing)|plans? to|announc|order(?:s|ed)|introduc|tabled|ruled|decided|applied to|"
    r"signed|approved|request|ask(?:s|ed|ing)|下令|签署|宣布|计划|提出|决定|裁定|批准|发布"
)
_AUTHORS = Words(rf"(?:drew up|drafted|sponsored|wrote|introduced) the (?:{_MEASURES.pattern})")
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
_APPROVAL_FLOOR = 0.6


@dataclass(frozen=True)
class Saying:
    text: str
    speaker: str = ""


@dataclass(frozen=True)
class _Tone:
    """What the judge makes of a saying, from pairs of opposite statements."""

    mood: float
    """From gloomy (-1) to glad (1)."""
    hopes: dict[str, float]
    """For each concern that it names, from raising the fear (-1) to holding out the want (1)."""


def read_leans(brief: Brief, stakes: Sequence[Stake], sayings: Sequence[Saying]) -> list[float]:
    """For each saying, from -1 (against) to 1 (for)."""
    stances = brief.backend.judge.judge_stance([(s.text, brief.proposal.text) for s in sayings])
    leans = [stance.lean if stance else 0.0 for stance in stances]
    if brief.backend.writer:
        return leans
    # The witnesses speak of the documents' decision, which a contrary proposal turns round.
    turn = -1 if brief.contrary else 1
    sides = {concern: turn * side for concern, side in concern_sides(stakes).items()}
    return [
        turn * _weigh(brief, saying, tone, turn * lean, sides)
        for saying, tone, lean in zip(sayings, _tones(brief, stakes, sayings), leans, strict=True)
    ]


def _weigh(
    brief: Brief, saying: Saying, tone: _Tone, stance: float, sides: dict[str, float]
) -> float:
    if saying.speaker and _enacts(brief, saying.text):
        return 0.9
    attitude = attitude_of(brief, saying.text)
    foresees = bool(_FORESEES.find(saying.text))
    # Good news counts only as a promise, while a harm counts whether foreseen or recalled.
    hopes = {key: hope if foresees else min(hope, 0) for key, hope in tone.hopes.items()}
    if worries := _WORRIES.find(saying.text):
        hopes = {key: min(hope, -0.6) for key, hope in hopes.items()}
    mood = tone.mood if foresees or attitude else min(tone.mood, 0)
    mood += 0.6 * max(hopes.values(), key=abs, default=0)
    if mood < 0 and attitude >= 0:
        # Gloom that attacks nothing belongs to the side whose fear it raises: deaths at a
        # crossing are an argument for the speed limit.
        side = sum(sides[concern] for concern, hope in hopes.items() if hope < -0.2)
        if attitude > 0 or _WITHOUT_IT.find(saying.text):
            mood *= -0.5
        elif side > 0.3:
            mood *= -min(side, 1)
    if not (foresees or worries or attitude or _is_on_the_matter(brief, saying.text)):
        mood, stance = 0.25 * mood, 0.25 * stance
    return tanh(0.9 * attitude + mood + 0.15 * stance)


def _is_on_the_matter(brief: Brief, text: str) -> bool:
    return bool(_MEASURES.find(text)) or brief.overlap(text) >= 0.15


def attitude_of(brief: Brief, text: str) -> float:
    """From words of protest (-1) to words of approval (1)."""
    simplified = to_simplified(text)
    # People praise many things in passing, but seldom protest at what is beside the point.
    on_the_matter = _is_on_the_matter(brief, text)
    votes = [
        -sign if _NEGATED.search(simplified[: match.start()]) else sign
        for sign, words in ((1, _APPROVES), (-1, _PROTESTS))
        for match in words.find(text)
        if sign < 0 or on_the_matter or not _PRAISE.find(match[0])
    ]
    return sum(votes) / max(len(votes), 1)


def _enacts(brief: Brief, text: str) -> bool:
    """Whether the speaker is the one who puts the proposal forward."""
    if _PROTESTS.find(text):
        return False
    decided = -brief.direction if brief.contrary else brief.direction
    alike = brief.overlap(text) >= 0.3 and main_sign(text) == decided
    return bool(_AUTHORS.find(text) or (alike and _ENACTS.find(text)))


def _tones(brief: Brief, stakes: Sequence[Stake], sayings: Sequence[Saying]) -> list[_Tone]:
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
        mood = 0.3 * (good.lean - bad.lean)
        if "speaker" in answers:
            glad, sorry = answers.pop("speaker")
            approval = (glad.lean - sorry.lean) / 2
            mood += 0.8 * (min(approval, 0) + max(approval - _APPROVAL_FLOOR, 0))
        tones.append(
            _Tone(mood, {key: want.yes - fear.yes for key, (want, fear) in answers.items()})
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
