"""Stories of an organisation in trouble: a recall, a breach, an error, a scandal.

Nobody is for or against a breach. What such a story leaves open is whether people will stand by
the organisation, so that becomes the proposal.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from folkmoot.casting import catalogue
from folkmoot.casting.catalogue import TroubleEntry, Words
from folkmoot.casting.direction import has_direction
from folkmoot.casting.organisation import find_organisation, insiders_of
from folkmoot.casting.proposal import opening_passages, proposal_in, tells_decision
from folkmoot.core.graph import Entity, Graph
from folkmoot.core.language import to_simplified
from folkmoot.core.statement import Document

_INCIDENTS = Words(
    r"recall(?:s|ed|ing)?\b(?! that| how| election)|breach|hack(?:ed|ers?|s)?\b|cyber.?attack|"
    r"ransomware|leak|outage|blackout|contaminat|poison|outbreak|spill|errors?\b|blunder|scandal|"
    r"misconduct|cover(?:ed)?[- ]up|controvers|apolog|incident|召回|泄露|泄漏|外泄|宕机|当机|故障|"
    r"中毒|事故|丑闻|风波|道歉|致歉|事件"
)
_LAYOFFS = Words(r"lay(?:s|ing)?[ -]?offs?|laid off|redundanc|job cuts|裁员")
HARMS = Words(
    rf"{_INCIDENTS.pattern}|{_LAYOFFS.pattern}|stole|exposed|locked out|stranded|defect|faulty|"
    r"malfunction|glitch|salmonella|listeria|tainted|(?:fell|fallen|taken|became) (?:ill|sick)|"
    r"sickened|injur|scald|burn(?:s|ed|t)\b|(?:catch|caught)\w* fire|explo(?:sion|ded)|"
    r"died|deaths?\b(?! penalty)|killed|mistaken?|wrong(?:ly)?\b|negligen|fail(?:ed|ure|ing)|"
    r"harass|abus|assault|beat(?:ing|en)|shot\b|brutality|excessive force|fraud|falsif|overcharg|"
    r"offensive|racist|sexist|outrage|backlash|furious|anger|angry|blamed|under fire|accus|alleg|"
    r"complain|dragged|unsafe|illegal|fined|boycott|withh[eo]ld|theft|underpa|unpaid|misle[da]|"
    r"deceiv|cheat|bribe|embezzl|discriminat|exploit(?:ed|ing|ation)|抵制|克扣|侵吞|欺骗|受贿|"
    r"黑客|被盗|瘫痪|中断|滞留|缺陷|超标|过期|变质|异物|腹泻|受伤|[烫烧]伤|起火|自燃|爆炸|坍塌|"
    r"死亡|身亡|致死|失误|出错|误[诊切删判]|[错漏][发诊打输]|[发打输用切]错|疏[失忽]|失职|骚扰|"
    r"虐待|殴打|暴力|粗暴|霸凌|瞒报|隐瞒|造假|欺诈|歧视|被曝|曝光|被指|被批|指控|投诉|众怒|"
    r"引发.{0,4}(?:不满|质疑|争议)|受到污染|偷排|欠薪|违规"
)
# A story that opens with a measure is about the measure, whatever harm led to it.
_MEASURES = Words(
    r"propos(?:e[sd]?|als?)\b|plans? to|bill\b|ban(?:s|ned)?\b|tax(?:es)?\b|levy|"
    r"new (?:law|rule)|(?:court|judge)s? (?:has |have )?rul|vot(?:e[sd]?|ing) (?:on|to)|"
    r"(?:will|to) (?:\w+ )?(?:close|shut|charge|raise|build|introduce|require|limit|cap|allow)\b|"
    r"return to service|airworthiness|"
    r"拟|草案|提案|征求意见|禁止|禁令|征收|新规|条例|计划|将.{0,8}(?:关闭|上调|实施|收费|兴建)"
)
_ANSWERING = Words(
    r"statements?|(?:its|their|our|s|the|which|what) (?:\w+ )?(?:response|reply)|apolog|"
    r"messages?\b|drafts?\b|notice|press release|wording|handl(?:e|ing)|reputation|trust\b|forgive|"
    r"should .{1,40} (?:say|respond|reply|tell|publish|announce)|crisis|boycott|"
    r"letters?\b|e-?mails?\b|哪一?[封份]|抵制|"
    r"声明|的回应|[该应](?:如何|怎么|怎样)(?:回应|说|表态)|道歉|致歉|公告|通报|说法|措辞|公关|"
    r"声誉|口碑|信任|原谅|危机"
)
_REMEDIES = re.compile(r"recall\w*|refund\w*|cancell\w+|召回|退款", re.IGNORECASE)
_OUGHT = Words(r"should\b|应(?!对)(?<!回应)")
_OPENING, _LEAD = 2, 4
_READ_PASSAGES = 40
_STRAY_WORD = 2.5
"""The fit that a kind must pass, or the trouble is one of conduct in general."""


@dataclass(frozen=True)
class Trouble:
    kind: TroubleEntry
    organisation: Entity | None
    """None where the documents give it no name."""
    insiders: frozenset[str]
    """The ids of the entities that speak for it, its own among them."""


def find_trouble(question: str, documents: Sequence[Document], graph: Graph) -> Trouble | None:
    lead = [passage.text for passage in opening_passages(documents)]
    if not _is_about_trouble(question, lead):
        return None
    passages = [p for document in documents for p in document.passages if p.kind != "note"]
    texts = [passage.text for passage in passages[:_READ_PASSAGES]]
    kinds = list(catalogue.troubles().values())
    likely = max(kinds, key=lambda kind: _fit(kind, question, texts, ""))
    organisation = find_organisation(question, passages, graph, likely.bodies)
    name = organisation.name if organisation else ""
    kind = max(kinds, key=lambda kind: _fit(kind, question, texts, name))
    if organisation is None and not kind.bodies.find(" ".join([question, *texts])):
        return None  # Nobody has to answer for an earthquake.
    if organisation and not _is_someone(organisation):
        organisation = replace(organisation, kind="organization", type="organization")
    return Trouble(kind, organisation, insiders_of(organisation, passages, graph, kind.bodies))


def _is_someone(entity: Entity) -> bool:
    """A firm with a name of one word is often taken for a person."""
    is_person = entity.kind == "person" and (" " in entity.name or bool(entity.title))
    return is_person or entity.kind == "organization"


def _is_about_trouble(question: str, lead: Sequence[str]) -> bool:
    asked = to_simplified(proposal_in(question) or "")
    opening = " ".join(lead[:_OPENING])
    answering = bool(_ANSWERING.find(question))
    if _LAYOFFS.find(asked or opening):
        return answering  # Otherwise they are a decision like any other.
    if _MEASURES.find(asked) or (_OUGHT.find(asked) and not answering):
        return False
    if answering and not (asked or _MEASURES.find(opening) or tells_decision(opening)):
        return True  # There is something to answer for, and no decision to be for or against.
    first_harm = min((match.start() for match in HARMS.find(opening)), default=len(opening))
    opens_with_measure = any(match.start() < first_harm for match in _MEASURES.find(opening))
    if has_direction(_REMEDIES.sub("", asked)):
        return bool(_INCIDENTS.find(asked)) and not _MEASURES.find(opening)
    if opens_with_measure or not HARMS.find(" ".join(lead)):
        return bool(_INCIDENTS.find(asked))
    harms = {match[0].lower() for match in HARMS.find(" ".join(lead[:_LEAD]))}
    if HARMS.find(asked) or (answering and (HARMS.find(opening) or not has_direction(opening))):
        return True
    told = len(harms) + bool(HARMS.find(opening)) >= 2 and not _MEASURES.find(lead[0])
    return told and (not asked or bool(_INCIDENTS.find(opening)) or len(harms) > 2)


def _fit(kind: TroubleEntry, question: str, texts: Sequence[str], name: str) -> float:
    """The question and the opening count most, and so does a name that shows what it is."""
    weighted = [(3, question), *((2 if n < _OPENING else 1, t) for n, t in enumerate(texts))]
    telling = not kind.bodies.find("firm") and kind.bodies.find(f"{name} {question}")
    fit = sum(w * min(len(kind.words.find(text)), 2) for w, text in weighted) + 4 * bool(telling)
    return max(fit, _STRAY_WORD) if kind is catalogue.troubles()["conduct"] else fit
