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
from folkmoot.casting.proposal import opening_passages, proposal_in
from folkmoot.core.graph import Entity, Graph
from folkmoot.core.language import to_simplified
from folkmoot.core.statement import Document

HARMS = Words(
    r"recall(?:s|ed|ing)?\b(?! that| how)|breach|hack(?:ed|ers?)\b|cyber.?attack|ransomware|"
    r"leak|stole|exposed|outage|locked out|blackout|stranded|defect|faulty|malfunction|glitch|"
    r"contaminat|poison|salmonella|listeria|tainted|outbreak|(?:fell|fallen|taken|became) (?:ill|sick)|"
    r"sickened|injur|scald|burn(?:s|ed|t)\b|(?:catch|caught)\w* fire|explo(?:sion|ded)|spill|"
    r"died|deaths?\b|killed|errors?\b|mistaken?|blunder|wrong(?:ly)?\b|negligen|fail(?:ed|ure|ing)|"
    r"scandal|misconduct|harass|abus|assault|beat(?:ing|en)|shot\b|brutality|excessive force|"
    r"cover(?:ed)?[- ]up|fraud|falsif|overcharg|offensive|racist|sexist|outrage|backlash|"
    r"under fire|accus|alleg|apolog|complain|lay(?:s|ing)?[ -]?offs?|laid off|redundanc|job cuts|"
    r"召回|泄露|泄漏|外泄|黑客|被盗|宕机|当机|瘫痪|故障|中断|滞留|缺陷|超标|中毒|过期|变质|异物|腹泻|"
    r"受伤|[烫烧]伤|起火|自燃|爆炸|坍塌|死亡|身亡|致死|事故|失误|出错|误[诊切删判]|[错漏][发诊打输]|"
    r"[发打输用切]错|疏[失忽]|失职|丑闻|骚扰|虐待|殴打|暴力|粗暴|霸凌|瞒报|隐瞒|造假|欺诈|歧视|被曝|曝光|"
    r"被指|指控|投诉|道歉|致歉|风波|众怒|受到污染|偷排|裁员|欠薪"
)
# A story that opens with a measure is about the measure, whatever harm led to it.
_MEASURES = Words(
    r"propos(?:e[sd]?|als?)\b|plans? to|bill\b|ban(?:s|ned)?\b|tax(?:es)?\b|levy|new (?:law|rule)|"
    r"(?:court|judge)s? (?:has |have )?rul|vot(?:e[sd]?|ing) (?:on|to)|"
    r"(?:will|to) (?:\w+ )?(?:close|shut|charge|raise|build|introduce|require|limit|cap|allow|lift)\b|"
    r"(?:clear|approv)\w+ .{0,40}to (?:fly|return|resume)|return to service|"
    r"拟|草案|提案|征求意见|禁止|禁令|征收|新规|条例|计划|将.{0,8}(?:关闭|上调|实施|收费|兴建)"
)
_ANSWERING = Words(
    r"statements?|(?:its|their|our|['’]s?|the|which|what) (?:\w+ )?(?:response|reply)|apolog|"
    r"messages?\b|drafts?\b|notice|press release|wording|handl(?:e|ing)|reputation|trust\b|forgive|"
    r"should .{1,40} (?:say|respond|reply|tell|publish|announce)|crisis|"
    r"声明|的回应|[该应](?:如何|怎么|怎样)(?:回应|说|表态)|道歉|致歉|公告|通报|说法|措辞|公关|声誉|口碑|"
    r"信任|原谅|危机"
)
_REMEDIES = re.compile(r"recall\w*|refund\w*|召回|退款", re.IGNORECASE)
_LAYOFFS = Words(r"lay(?:s|ing)?[ -]?offs?|redundanc|job cuts|裁员")
_OPENING, _LEAD = 2, 4
_READ_PASSAGES = 40


@dataclass(frozen=True)
class Trouble:
    kind: TroubleEntry
    organisation: Entity | None
    """None where the documents give it no name."""
    insiders: frozenset[str]
    """The ids of the entities that speak for it, its own among them."""


def asks_for_an_answer(question: str) -> bool:
    """Whether the question is about what an organisation says, or how far it is trusted."""
    return bool(_ANSWERING.find(question) or re.search(r"['’]s (?:response|reply)", question))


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
    if organisation and organisation.kind != "organization":
        organisation = replace(organisation, kind="organization", type="organization")
    return Trouble(kind, organisation, insiders_of(organisation, passages, graph, kind.bodies))


def _is_about_trouble(question: str, lead: Sequence[str]) -> bool:
    asked = proposal_in(question) or ""
    opening = " ".join(lead[:_OPENING])
    if not HARMS.find(" ".join([question, *lead])):
        return False
    answering = asks_for_an_answer(question)
    if _LAYOFFS.find(asked or opening):
        return answering  # Otherwise they are a decision like any other.
    if has_direction(_REMEDIES.sub("", to_simplified(asked))) and not HARMS.find(asked):
        return False
    if _MEASURES.find(asked) or (
        re.search(r"\bshould\b|应", to_simplified(asked)) and not answering
    ):
        return False
    first_harm = min((m.start() for m in HARMS.find(opening)), default=len(opening))
    if any(measure.start() < first_harm for measure in _MEASURES.find(opening)):
        return bool(HARMS.find(asked))
    if answering or HARMS.find(asked):
        return True
    harms = {match[0].lower() for match in HARMS.find(" ".join(lead[:_LEAD]))}
    return not _MEASURES.find(opening) and len(harms) + bool(HARMS.find(opening)) >= 2


def _fit(kind: TroubleEntry, question: str, texts: Sequence[str], name: str) -> float:
    """The question and the opening count most, and so does a name that shows what it is."""
    weighted = [(3, question), *((2 if n < _OPENING else 1, t) for n, t in enumerate(texts))]
    telling = not kind.bodies.find("firm") and kind.bodies.find(f"{name} {question}")
    return sum(w * min(len(kind.words.find(text)), 2) for w, text in weighted) + 4 * bool(telling)
