"""Which way a piece of text leans on the proposal.

A chat model is simply asked. The small encoders miss what "the ruling" or "the plan" points to,
so with them several weak witnesses are added up, words of approval and protest among them. These
are seldom wrong but often silent. The judge's own reading of stance then serves, if something
else shows that the text holds an opinion: alone, it finds a side in many a plain fact.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt, tanh

from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words, concerns
from folkmoot.casting.direction import CHARGES, main_sign
from folkmoot.casting.loyalties import read_loyalties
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
_FEAR = r"(?:fear(?:s|ed|ful)?|worr\w+|concerned|concerns|afraid|anxious)"
_THE_MEASURE = (
    r"(?:the|this|these|new) (?:[\w'’-]+ ){0,2}?"
    r"(?:ruling|decision|plan|proposal|bill|law|ban|rule|measure|reform|policy|project|scheme)s?\b"
)
_CHINESE_MEASURE = "(?:方案|政策|提案|草案|法案|禁令|规定|新规|项目|措施|此举|改革)"
_FEARS_THE_MEASURE = Words(
    rf"{_FEAR} (?:(?:about|that|over|by|of|how|what) )*(?:the \w+ of )?{_THE_MEASURE}|"
    rf"warn\w* (?:that )?{_THE_MEASURE} (?:would|could)|"
    rf"{_THE_MEASURE} (?:worries|(?:will|would|could) [^.]*, (?:\w+ ){{1,3}}(?:fear|worrie))|"
    rf"(?:担心|担忧|忧心)[^，。]{{0,8}}{_CHINESE_MEASURE}|"
    rf"对[^，。]{{0,8}}{_CHINESE_MEASURE}[^，。]{{0,8}}(?:担心|担忧|忧心|顾虑)"
)
# To fear that it will fail, or be too weak, is to want it.
_FALLS_SHORT = Words(
    r"far enough|too (?:weak|late|slow)|water\w* down|"
    r"be (?:delayed|dropped|scrapped|blocked|repealed|ignored)|"
    r"力度不够|落空|流于形式|一纸空文|落实不|执行不|被?(?:推迟|搁置|叫停)"
)
# What a curb takes from people, whoever else in its favour may hold the same concern.
_PRICE_OF_A_CURB = ("cost", "freedom", "privacy", "livelihood", "business")
_TOO_DEAR = Words(
    r"can(?:not|['’]t) afford (?!to\b)|too (?:expensive|dear)|(?:负担|付|交|买)不起|太贵"
)
_GIVES = Words(r"wage|subsid|(?<!-)free\b|afford|工资|补贴|免费|保障性?住?房|[公廉]租房")
_EASES_RENTS = Words(
    r"(?:cap|freez|control|limit|build|more|new)\w* (?:[\w,]+ ){0,2}(?:rents?\b|hous|homes|flats)|"
    r"rent (?:cap|freeze|control)|[房租][租金价].{0,4}(?:上限|管制|冻结|涨幅)|"
    r"(?:限制|冻结|建).{0,6}[房租]"
)
_REGULATES = Words(
    r"rules?\b|regulat|by-?law|ordinance|licens|requir|mandat|compulsory|办法|条例|规定|新规|强制"
)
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
_CLEAR = 0.3
DECIDER = 0.9
# Someone's own sentence, as against a title or a term in quotation marks.
_QUOTATION = re.compile(r'["“「][^"”」]{5,}?(?:[,.?!，。？！]["”」]|[，。？！]|[,.?!] )')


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


@dataclass(frozen=True)
class Lean:
    """From -1 (against) to 1 (for)."""

    witnessed: float
    hunch: float = 0.0

    @property
    def is_decision(self) -> bool:
        return abs(self.witnessed) == DECIDER

    @property
    def value(self) -> float:
        return self.witnessed if abs(self.witnessed) >= _CLEAR else self.hunch or self.witnessed


def read_leans(brief: Brief, stakes: Sequence[Stake], sayings: Sequence[Saying]) -> list[Lean]:
    if brief.trouble and not brief.backend.writer:
        said = [(saying.text, saying.speaker) for saying in sayings]
        return [Lean(loyalty) for loyalty in read_loyalties(brief.backend.judge, said)]
    stances = _stances(brief, [saying.text for saying in sayings])
    if brief.backend.writer:
        return [Lean(stance) for stance in stances]
    sides = {concern: brief.turn * side for concern, side in concern_sides(stakes).items()}
    return [
        Lean(
            brief.turn * _weigh(brief, saying, tone, stance, sides),
            brief.turn * stance if _holds_opinion(saying.text, tone, stance) else 0.0,
        )
        for saying, tone, stance in zip(
            sayings, _tones(brief, stakes, sayings), stances, strict=True
        )
    ]


def sum_up(brief: Brief, speeches: Sequence[tuple[str, Sequence[Lean]]]) -> list[float]:
    """How each speaker leans, given all that it says and the lean of each part."""
    sums = []
    guessed = [text for text, leans in speeches if _hunches(leans)]
    wholes = dict(zip(guessed, _stances(brief, guessed), strict=True))
    for text, leans in speeches:
        if hunches := _hunches(leans):
            guess = (sum(hunches) / sqrt(len(hunches)) + brief.turn * wholes[text]) / 2
            sums.append(max(-1.0, min(1.0, guess)) if abs(guess) >= _CLEAR else 0.0)
        else:
            # Cubes let one plain declaration outweigh a stray reading.
            clear = _clear(leans)
            sums.append(sum(x**3 for x in clear) / sum(x**2 for x in clear) if clear else 0.0)
    return sums


def _clear(leans: Sequence[Lean]) -> list[float]:
    return [lean.witnessed for lean in leans if abs(lean.witnessed) >= _CLEAR]


def _hunches(leans: Sequence[Lean]) -> list[float]:
    return [] if _clear(leans) else [lean.hunch for lean in leans if lean.hunch]


def _stances(brief: Brief, texts: Sequence[str]) -> list[float]:
    """On the decision that the documents' speakers react to."""
    decision = brief.contrary_to or brief.proposal.text
    verdicts = brief.backend.judge.judge_stance([(text, decision) for text in texts])
    return [verdict.lean if verdict else 0.0 for verdict in verdicts]


def _holds_opinion(text: str, tone: _Tone, stance: float) -> bool:
    feeling = tone.mood + max(tone.hopes.values(), key=abs, default=0)
    return feeling * stance > 0.02 or _QUOTATION.search(text) is not None


def _weigh(
    brief: Brief, saying: Saying, tone: _Tone, stance: float, sides: dict[str, float]
) -> float:
    if saying.speaker and _enacts(brief, saying.text):
        return DECIDER
    attitude = attitude_of(brief, saying.text)
    foresees = bool(_FORESEES.find(saying.text))
    # Good news counts only as a promise, while a harm counts whether foreseen or recalled.
    hopes = {key: hope if foresees else min(hope, 0) for key, hope in tone.hopes.items()}
    if worries := _WORRIES.find(saying.text):
        hopes = {key: min(hope, -0.6) for key, hope in hopes.items()}
    if "cost" in hopes and _TOO_DEAR.find(saying.text):
        hopes["cost"] = min(hopes["cost"], -0.6)
    mood = tone.mood if foresees or attitude else min(tone.mood, 0)
    mood += 0.6 * max(hopes.values(), key=abs, default=0)
    if attitude <= 0 and _fears_the_measure(saying.text):
        return tanh(0.9 * attitude + min(mood, -0.5))
    feared = [concern for concern, hope in hopes.items() if hope < -0.2]
    prices = [each for each in feared if _is_its_price(brief, each, worries=bool(worries))]
    if mood < 0 and attitude >= 0:
        # Gloom that attacks nothing belongs to the side whose fear it raises: deaths at a
        # crossing are an argument for the speed limit.
        side = sum(min(sides[each], 0) if each in prices else sides[each] for each in feared)
        if attitude > 0 or _WITHOUT_IT.find(saying.text):
            mood *= -0.5
        elif side > 0.3:
            mood *= -min(side, 1)
    if not (foresees or worries or attitude or prices or _is_on_the_matter(brief, saying.text)):
        mood, stance = 0.25 * mood, 0.25 * stance
    return tanh(0.9 * attitude + mood + 0.15 * stance)


def _fears_the_measure(text: str) -> bool:
    wants_it = _WITHOUT_IT.find(text) or _FALLS_SHORT.find(text)
    return bool(_FEARS_THE_MEASURE.find(text)) and not wants_it


def _is_its_price(brief: Brief, concern: str, *, worries: bool) -> bool:
    """Whether the decision can only add to this fear, so that a complaint is about the decision."""
    decision = brief.contrary_to or brief.proposal.text
    curbs = brief.turn * brief.direction < 0
    if concern == "cost":
        # "Fares are too dear" may call for a new bus route, but never for a new rule or charge.
        return not _eases_costs(decision) and (worries or curbs or bool(_REGULATES.find(decision)))
    is_its_aim = concern not in _PRICE_OF_A_CURB or concerns()[concern].words.find(decision)
    return worries and curbs and not is_its_aim


def _eases_costs(decision: str) -> bool:
    """To cap a fare does, and to cut a subsidy does not."""
    about_money = CHARGES.find(decision) or _GIVES.find(decision)
    return bool(_EASES_RENTS.find(decision) or (about_money and main_sign(decision) > 0))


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


def announces(brief: Brief, text: str) -> bool:
    """Whether a document's first sentence is the news of the decision, and not of a protest."""
    return brief.overlap(text) >= 0.15 and not _PROTESTS.find(text) and not _WORRIES.find(text)


def _enacts(brief: Brief, text: str) -> bool:
    """Whether the speaker is the one who puts the proposal forward."""
    if _PROTESTS.find(text) or _FEARS_THE_MEASURE.find(text):
        return False
    decided = brief.turn * brief.direction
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
