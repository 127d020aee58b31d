"""Whether a proposal favours or curbs the things that it names.

Each kind of negative word flips the sign once: a ban curbs, lifting a ban favours, and ending
an exemption from a tax curbs again.
"""

import re
from dataclasses import dataclass

from folkmoot.casting.catalogue import Words
from folkmoot.core.language import has_han, to_simplified

CHARGES = Words(
    r"tax(?!is?\b|payer)|lev(?:y|ies)|fees?\b|fares?\b|charg(?!er|ing (?:point|station))|"
    r"tolls?\b|prices?\b|tariffs?|fines?\b|"
    r"tuition|bills\b|rates\b|dut(?:y|ies)|税|收费|[学水电车]费|[票电水油涨]价|价格|门票|罚款"
)
BANS = Words(r"ban(?:s|ned|ning)?\b|prohibit|outlaw|禁|封杀|取缔")
_BLOCKS = Words(
    rf"{BANS.pattern}|restrict|clos(?:e[sd]?\b(?! to\b)|ing|ure)|shut|ground(?:ing|ed)\b|"
    r"cap(?:s|ped|ping)?\b|limit|freez|rent control|上限|限[制行购塑]|冻结|"
    r"merg|relocat|并[入到]|合并|撤并|搬迁|"
    r"block|crack ?down|curb|moratorium|sanctions?|controls\b|divest|"
    r"forc\w+ (?:\S+ ){0,3}s(?:ale|ell)|"
    r"no-\w+|(?<=[a-z]-)free\b|layoffs?|redundanc|lay(?:ing)? off|"
    r"(?:rais|increas|ris)\w+ (?:\w+ ){0,3}age\b|age (?:will |to )?(?:rise|increase)|"
    r"关闭|关停|停[办运飞业产]|管制|制裁|休渔|撤资|剥离|裁[员撤减]|延迟退休|延后退休|"
    r"(?:被迫|强制|强迫|迫使|下令|要求).{0,16}出售"
)
_CUTS = Words(
    r"lift|end(?:s|ed|ing)?\b|scrap|repeal|abolish|remov|cut|reduc|lower|cancel|revers|overturn|"
    r"stop|halt|suspend|phas\w+ out|withdraw|relax|eas(?:e|ing)\b|"
    r"取消|解除|解禁|废除|撤销|削减|降低|下调|调降|减少|停止|暂停|放宽|终止|淘汰"
)
_RELIEFS = Words(r"exempt|breaks?\b|relief|credits?\b|waive|免[税征费]|豁免|减[免税]|优惠")
_DENIALS = Words(r"not\b|refus|reject|不再|不得|不准|拒绝|否决")

# These further whatever they are said of, which may itself be a curb: "extending the zone".
_FURTHERS = Words(
    r"permit(?!ting)|expand|extend|rais|increas|introduc|launch|扩|延长|提高|增加|推出|设立"
)
_FAVOURS = Words(
    r"build|open|reopen|allow|permitting|legali[sz]|approv|fund|subsid|"
    r"recall|refund|召回|退款|return|resum|restor|keep|free\b|"
    r"兴建|建设|新建|开放|开通|允许|批准|合法化|补贴|资助|恢复|复飞|重启|保留"
)
_NEGATIVES = (CHARGES, _BLOCKS, _CUTS, _RELIEFS, _DENIALS)

# A purpose is a clause of its own: "a tax on fuel to fund buses" favours buses.
_CLAUSE_BREAK = re.compile(
    r"[;；，]| (?:in order to|so that|because|while|before|after|unless)\b|"
    r"(?<!plan)(?<!plans)(?<!proposal)(?<!decision) to (?=protect|fund|pay for|save|make way|help|"
    r"improve|tackle|fight)|为了|以(?=保护|便|支持|改善|资助)",
    re.IGNORECASE,
)
_SETTING = re.compile(
    r"\b(?:in|at|near|around|outside|inside) (?:[\w'’-]+ ){0,2}$|在[^，]{0,4}$", re.I
)
_STREET = re.compile(r" (?:Lane|Street|Road|Avenue|Square|Hill)\b")
_MODIFIERS = re.compile(
    r"(?:\b(?!(?:the|a|an|all|of|on|for|to|that|and|from|tax|ban|close|fund|\w+ing|\w+ed)\b)"
    r"[\w-]+ )$|(?:教会|宗教|私立|公立|民办|乡村|偏乡|校外)$"
)


@dataclass(frozen=True)
class Effect:
    sign: int
    """1 where the thing is favoured, -1 where it is curbed."""
    setting: bool
    """The thing is only where the decision applies: the schools in "ban phones in schools"."""
    phrase: str


def has_direction(text: str) -> bool:
    """Whether the text says what is done, as "the ruling on schools" does not."""
    return any(kind.find(text) for kind in (*_NEGATIVES, _FAVOURS, _FURTHERS))


def could_undo(text: str) -> bool:
    """Whether the text may be the opposite of a decision, as "the permit scheme" cannot."""
    return any(kind.find(text) for kind in (*_NEGATIVES, _FAVOURS))


def main_sign(proposal: str) -> int:
    """The effect on whatever the proposal is mainly about."""
    clauses = _CLAUSE_BREAK.split(to_simplified(proposal))
    return next((-1 for clause in clauses if _sign(clause) < 0), 1)


def effect_on(words: Words, proposal: str) -> Effect | None:
    """The effect on the thing that `words` names, if the proposal names it."""
    text = to_simplified(proposal)
    effects = []
    for match in words.find(proposal):
        if _STREET.match(text, match.end()):
            continue  # No ferry runs on Ferry Lane.
        breaks = list(_CLAUSE_BREAK.finditer(text))
        start = max((b.end() for b in breaks if b.end() <= match.start()), default=0)
        end = min((b.start() for b in breaks if b.start() >= match.end()), default=len(text))
        before = text[start : match.start()]
        modifier = _MODIFIERS.search(before)
        phrase = proposal[match.start() - len(modifier[0] if modifier else "") : match.end()]
        if not has_han(phrase) and not phrase.endswith("s"):
            phrase = ""  # "school" in "school meals" names no school.
        effects.append(Effect(_sign(text[start:end]), bool(_SETTING.search(before)), phrase))
    return min(effects, key=lambda effect: effect.setting, default=None)


def _sign(clause: str) -> int:
    flips = sum(bool(kind.find(clause)) for kind in _NEGATIVES)
    return -1 if flips % 2 else 1
