"""What "support" means: the decision that a question is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from folkmoot.core.errors import InputError
from folkmoot.core.language import Language, detect_language, has_han, to_simplified
from folkmoot.core.statement import Document, Passage
from folkmoot.core.tasks import Backend

_LEAD_PASSAGES = 12
_DATELINE = re.compile(
    r"^[A-Z][A-Z ]+(?:, [\w. ]+)?(?: \(\w+\))?(?: [—–-] |: )|^[〔【][^〕】]*[〕】]"
)

_REACT = r"(?:react|respond|feel|think|say|do|make|happen|change|shift|move|evolve|develop)\w*"
_SIDE = (
    r"(?:support|back(?! (?:to|in|into)\b)|accept|approve of|oppose|welcome|trust|reject|"
    r"agree with|favou?r|"
    r"vote for|object to|be in favou?r of)"
)
# Tried in order; the group `it` is the proposal.
_WORDS = r"(?:statement|response|reply|message|draft|notice|letter|wording|version|announcement)s?"
_FRAMES_EN = (
    rf"^(?:which|what) (?:\w+ ){{0,4}}?{_WORDS} (?:of|about|on|for|announcing) (?P<it>.+?) "
    r"(?:will|would|should|is|do|does|wins|works|gets|goes)\b",
    r"^(?:which|what) .*\bshould .+? (?:about|on|over|regarding|to announce) (?P<it>.+)",
    r"^how should .+? (?:announce|explain|present|word|communicate) (?P<it>.+)",
    r"^(?:if|when|suppose|once) (?P<it>.+?), (?:how|what|who|will|would|which)\b",
    r"^(?:what|how) .*?\b(?:happens?|opinion(?: \w+)?|what) (?:if|after|once|when) (?P<it>.+)",
    r"^what if (?P<it>.+)",
    rf"^who (?:will |would )?{_SIDE}s? (?:and|or) (?:who )?(?:will |would )?{_SIDE}s? (?P<it>.+)",
    r"\b(?:react\w*|respon[ds]\w*|opposition|objections?|backlash) (?:\w+ )??to (?P<it>.+)",
    r"\b(?:feel|think|say|make|opinions?|views?|debate|attitudes?)(?: \w+)?? "
    r"(?:about|of|on|over|towards?) (?P<it>.+)",
    rf"\b{_SIDE}(?: (?:or|and) {_SIDE})?(?: is there)?(?: for)? (?!if\b)(?P<it>.+)",
    rf"\b{_REACT} (?:if|when|once|after|now that) (?P<it>.+)",
    r"^how (?:will|would|might) (?P<it>.+?) (?:be (?:received|seen|viewed)|go down|land|play out|"
    r"affect)\b",
    r"^how (?:will|would|might|do|does) .+? (?:receive|view|see|take|greet|judge) (?P<it>.+)",
    r"^is (?P<it>.+?) (?:a good idea|popular|acceptable|wise|fair|right)\b",
)
_FRAMES_ZH = (
    r"^(?:关于|对于|就)(?P<it>.+?)，.*(?:哪|什么)",
    r"(?:如何|怎么|怎样)(?:宣布|公布|解释)(?P<it>.{2,})",
    r"^(?:如果|假如|要是|若是?|一旦)(?P<it>.+?)，[^，]*(?:何|怎|什么|吗|哪|是否|会不会)",
    r"(?:如何|怎么|怎样)(?:看待|评价|回应|面对|应对|看)(?P<it>.{2,})",
    r"(?:对于|对|关于)(?P<it>.+?)的(?:反应|看法|态度|意见|舆论|支持)",
    r"(?<![反针绝])(?:对于|面对|对|关于)(?P<it>.+?)(?:，[^，]{0,12}?)?"
    r"(?:将?会|将|可能)?(?:有|作出?|做出?|持|产生)?(?:什么样?|何种?|怎样|如何|哪些|怎么)",
    r"(?:支持|赞成|接受|反对|同意|认同)(?:还是反对|或反对)?(?P<it>.{2,}?)[吗呢]?$",
    r"^(?P<it>.+?)(?:之?后)?，?(?:将?会|将)(?:引起|引发|带来|造成|招致)",
    r"^(?P<it>.+?)(?:之?后)?，[^，]*(?:如何|怎|什么|哪)[^，]*$",
)
_FOLLOW_UP = re.compile(
    r"(?:,? and|;|,) (?:who|what|why|how|which (?:groups|arguments)|will|where|do|does|is)\b.*$|"
    r"(?: (?:change|develop|evolve|shift|move))?"
    r"(?: (?:over|in|during) the (?:next|coming|first) .+)?$|"
    r"，(?:谁|哪|为什么|为何|舆论).*$",
    re.IGNORECASE,
)
_SHOULD = re.compile(
    r"^should (?P<who>.+?) (?P<rest>(?:be|have|pay|ban|tax|allow|close|open|build|raise|cut|end|"
    r"stop|keep|sell|buy|fund|lift|cap|limit|return|approve|adopt|require|introduce|go|get|make|"
    r"give|charge|scrap|recall|launch|move|join|leave|legali[sz]e|abolish|increase|reduce) .+)",
    re.IGNORECASE,
)
_SHOULD_ZH = re.compile(
    r"是否应[该当]?|[应應][该該]?不[应應][该該]|[该該]不[该該]|要不要|是否應[該當]?"
)
_WRAPPER = re.compile(
    rf"(?:\S+ ){{0,5}}?{_WORDS}(?: (?:about|on|to|of|over) (.+)| best| most)?|"
    r".{0,12}?(?:关于|就|对)(.+)的(?:声明|回应|公告|说明)|"
    r".{0,12}(?:声明|回应|公告|说法|版本)|哪.{1,6}",
    re.IGNORECASE,
)
# A phrase made only of these points at the documents, and says nothing itself.
_POINTING = re.compile(
    r"\b(?:the|this|that|these|it|a|new|proposed|latest|court|government|news|decision|ruling|"
    r"plans?|proposal|policy|rule|changes?|announcement|document|article|story|move|draft|s|"
    r"ban|law|bill|closure)\b|"
    r"[这此该那][个项一份件条则]?|新闻|消息|决定|判决|方案|政策|提案|计划|草案|事件?|它|的|新|\W",
    re.IGNORECASE,
)
_DECISION = re.compile(
    r"\b(?:propos(?:es|al)|(?:has|have) proposed|plans? to|"
    r"ban|rul(?:ed|ing)|decid|order|approv|bill\b|announc|tax|clos|"
    r"will\b)|"
    r"拟|计划|提案|禁|决定|下令|宣布|草案|征收|调涨",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Proposal:
    text: str
    cites: tuple[str, ...] = ()


def find_proposal(
    question: str, documents: Sequence[Document], language: Language, backend: Backend
) -> Proposal:
    """From the question where it names the decision, and otherwise from the opening passages."""
    lead = opening_passages(documents)
    if backend.writer:
        stated = backend.writer.state_proposal(question, [p.text for p in lead], language)
        if stated:
            return Proposal(stated)
    if asked := proposal_in(question):
        return Proposal(asked)
    passage = announcing_passage(lead)
    if passage is None:
        raise InputError(
            "Neither the question nor the documents say what is being decided. Name the decision "
            'in the question, as in "How will residents react to closing the library?"'
        )
    return Proposal(_DATELINE.sub("", passage.text), (passage.id,))


def opening_passages(documents: Sequence[Document]) -> list[Passage]:
    bodies = ([p for p in d.passages if p.kind in ("prose", "heading")] for d in documents)
    return [passage for body in bodies for passage in body[:_LEAD_PASSAGES]]


def proposal_in(question: str) -> str | None:
    """The words of the question that name the decision, if it names one."""
    parts = re.split(
        r"(?<=[?？。!！])\s*|(?<=[a-z0-9]{2}\.)\s+(?=[A-Z])", " ".join(question.split())
    )
    sentences = [part for part in parts if part]
    asked = [s for s in sentences if s.endswith(("?", "？"))] or sentences
    told = [s for s in sentences if s not in asked]
    for candidate in [*map(_unframed, asked), *told]:
        phrase = _without_wrapper(candidate.strip(" ,，.。?？!！"))
        if _POINTING.sub("", to_simplified(phrase)):
            return phrase
    return None


def _without_wrapper(phrase: str) -> str:
    """People are for or against what a statement is about, and not the statement."""
    wrapped = _WRAPPER.fullmatch(to_simplified(phrase))
    if wrapped is None:
        return phrase
    return phrase[slice(*wrapped.span(wrapped.lastindex))] if wrapped.lastindex else ""


def _unframed(sentence: str) -> str:
    sentence = sentence.rstrip(" ?？.。")
    if should := _SHOULD.match(_FOLLOW_UP.sub("", sentence)):
        return f"{should['who']} should {should['rest']}"
    simplified = to_simplified(sentence)
    for frame in _FRAMES_ZH if detect_language(sentence) == "zh" else _FRAMES_EN:
        if match := re.search(frame, simplified, re.IGNORECASE):
            start, end = match.span("it")
            return sentence[start : start + len(_FOLLOW_UP.sub("", simplified[start:end]))]
    if _SHOULD_ZH.search(sentence):
        return _SHOULD_ZH.sub("應" if simplified != sentence else "应", sentence.split("，")[0])
    return sentence[len("should ") :] if sentence.lower().startswith("should ") else ""


def announcing_passage(lead: Sequence[Passage]) -> Passage | None:
    """The first whole sentence that tells of a decision, or else the first of any kind."""
    whole = [passage for passage in lead if _is_statement(passage.text)]
    deciding = [passage for passage in whole if tells_decision(passage.text)]
    return next(iter(deciding or whole), None)


def tells_decision(text: str) -> bool:
    return bool(_DECISION.search(to_simplified(text)))


def _is_statement(text: str) -> bool:
    long_enough = len(text) >= 8 if has_han(text) else sum(map(str.islower, text.split())) >= 3
    return long_enough and not re.search("[?？]", text)
