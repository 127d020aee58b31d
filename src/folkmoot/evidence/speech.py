"""The grammar of reported speech in English and Simplified Chinese, as patterns."""

import re
from collections.abc import Iterator

from folkmoot.core.graph import Occurrence
from folkmoot.core.language import has_han

# Verbs that need a subject with a will: a device or a law is seldom said to do these.
_VERB_EN = (
    r"(?:said|says?|told|tells?|wrote|writes?|spoke|thinks?|thought|feels?|felt|found|"
    r"den(?:y|ies|ied)|repl(?:y|ies|ied)|appl(?:ies|ied) (?:to|for)|f(?:ou|i)ghts?|won|"
    r"(?:is|are|was|were) (?:also )?(?:concerned|worried|angry|opposed|against|in favou?r)|"
    r"(?:accus|acknowledg|advis|agre|announc|apologi[sz]|approv|argu|believ|blam|challeng|"
    r"conclud|critici[sz]|decid|declar|denounc|describ|determin|disagre|disput|encourag|endors|"
    r"estimat|hop|introduc|issu|not|oppos|pledg|prais|promis|propos|refus|rul|stat|su|tabl|urg|"
    r"vot|welcom|lodg|declin|fil|rais|vetoe?)(?:e|es|ed|ing)|"
    r"(?:add|admitt?|answer|appeal|applaud|ask|attack|back|call|caution|claim|collect|comment|"
    r"complain|condemn|confirm|contend|defend|demand|dismiss|doubt|explain|express|favou?r|fear|"
    r"hail|insist|launch|maintain|object|order|plann?|protest|question|react|reason|recommend|"
    r"reject|report|request|resist|respond|sign|slamm?|stress|suggest|support|threaten|unveil|"
    r"vow|want|warn|reckon|point|recall)(?:s|es|ed|ing)?)\b"
)
_HELPER_EN = (
    r"(?:has|have|had|is|are|was|will|would|also|now|then|later|since|already|both|again|still|"
    r"first|not|did|does|\w+ly|on \w+day|yesterday|today)"
)
_ASIDE_EN = (
    r"(?:\s*\([^()]*\)|\)| (?:party|group|union|company)|,[^,\"“”]{1,90},|,|"
    r" (?:of|at|from) (?:the )?(?:[A-Z][\w'’-]* ?){1,5})"
)
_AFTER_EN = re.compile(rf"{_ASIDE_EN}{{0,2}}\s*(?:{_HELPER_EN} ){{0,3}}{_VERB_EN}(?! by\b)")
_PLAIN_AFTER_EN = re.compile(rf" (?:{_HELPER_EN} ){{0,2}}{_VERB_EN}(?! by\b)")
_UP_TO_NAME_EN = r"(?:the |a )?(?:(?!(?:in|of|at|on|that|to|for|and)\b)[\w-]+ ){0,2}$"
_INVERTED_EN = re.compile(rf"[,\"”] (?:said|says|added|warned|argued|wrote) {_UP_TO_NAME_EN}")
# In "Its head, Ann Lee, said Acme had lied", Acme opens what was said, and says nothing.
_OWN_VERB_EN = re.compile(
    r" (?:\w+ly )?(?:(?:has|had|have|is|are|was|were|does|do|did|would|could|should)(?:n['’]t)?|"
    r"must|will|can|cannot|may|might|ought|needs?|knew|took|made|[a-z]+ed)\b"
)
_BEFORE_EN = re.compile(
    r"(?:[Aa]ccording to |"
    r"\b(?:resistance|opposition|support|criticism|objections?|backing|requests?|demands?|"
    r"statement|protests?|decision|ruling|sentence|judge?ment|proposal) (?:of|from|by) |"
    r"\b(?:tabled|proposed|opposed|backed|supported|welcomed|condemned|rejected|announced|"
    r"critici[sz]ed|introduced|advanced|approved|ordered|challenged) by )" + _UP_TO_NAME_EN
)
_OBJECT_OF_EN = re.compile(r"\b(?:in|at|on|to|for|with|against|about|near|of|from) (?:the )?$")

_VERB_ZH = (
    "说|表示|指出|认为|(?<![名简])称|宣布|强调|建议|呼吁|要求|警告|批评|痛批|抨击|质疑|指责|谴责|反对|"
    "支持|赞成|同意|欢迎|称赞|肯定|担心|担忧|否认|承认|回应|解释|透露|主张|坚持|抗议|起诉|诉讼|"
    "下令|签署|发布|提出|提议|计划|决定|裁定|判决|批准|否决|拒绝|发起|征集|辩护|道歉|承诺|希望|觉得|"
    "直言|坦言|介绍|预计|扬言|请求|抱怨|核准|致函"
)
_AFTER_ZH = re.compile(
    rf"(?:[（(][^（()）]*[)）])?(?:的(?:朋友|同仁|代表|官员|人员|发言人|负责人))?"
    rf"(?:[^，。；：、的是和与及或把被将会]{{0,8}}?|[对就向在以于为接][^，。；：]{{1,28}}?(?:为由，[^，。]{{0,10}}?)?|"
    rf"[^，。；：的]{{0,12}}?[对就向][^，。；：]{{1,12}}?)(?:{_VERB_ZH})(?!的)"
)
_PLAIN_AFTER_ZH = re.compile(rf"(?:方面)?[则也已还曾]?(?:{_VERB_ZH})(?!的)")
_OBJECT_OF_ZH = re.compile(
    r"(?:[在对向从给把与为于]|针对|接受|回复|起诉|指责|批评|下令|要求|挑战|支持|反对|如果|担心|认为)"
    r"(?:[^，。；：]{0,4}(?:公司|总统|政府))?$"
)

_GOES_ON_EN = re.compile(
    r"^(?:[\"“]|(?:He|She|His|Her)\b|(?:It|They|The (?:\w+ )?(?:group|company|firm|club|union|"
    rf"association|agency|charity|ministry|party)) (?:{_HELPER_EN} ){{0,3}}{_VERB_EN})|"
    rf"[\"”,;] (?:he|she|they|it) {_VERB_EN}"
)
_GOES_ON_ZH = re.compile(
    rf"^(?:不过，|此外，|在)?(?:[“「他她]|该[^，。]{{1,3}}[^，。]{{0,4}}?(?:{_VERB_ZH}))|援引[他她]的话"
)
# What may stand between the start of a clause and its subject's name: "Former captain ".
_OPENING_EN = re.compile(
    r"(?:^|[,;] (?:while|but|and|whereas) |^[^,]{1,40}, )"
    r"(?:(?!(?:in|at|on|to|for|with|by|from|of|that|as|and|or|is|was|are)\b)[\w.'’-]+ ){0,4}$",
    re.IGNORECASE,
)
_PREDICATE_EN = re.compile(rf"{_ASIDE_EN}{{0,2}} (?!(?:and|or|of|in|at|on|to|for)\b)[a-z]")
_OPENING_ZH = re.compile(r"(?:^|[，；”」])[^，；、“「]{0,22}$")
_PREDICATE_ZH = re.compile(r"(?:[（(][^（()）]*[)）])?[^的、，。和与及等（(]")

_BODY_EN = re.compile(
    r"\b(?:(?!(?:the|a|an|and|but|some|many|several|other|that|of|by|to|its|their)\b)[a-z-]+ ){1,2}"
    r"(?:associations|unions|groups|campaigners|activists|officials|leaders|organi[sz]ations)\b",
    re.IGNORECASE,
)
_BODY_ZH = re.compile(
    r"(?:当地|本地|在地|[中美英法德日韩俄][国方])?"
    r"(?:[工农渔商]会|自救会|业委会|村委会|家委会|官媒|(?<=[国方地])官员|[乡镇村里]长|"
    r"(?:环保|公民|家长|学生|劳工|农民|渔民|居民|宗教|妇女|人权|消费者)(?:团体|组织))"
)
_QUOTED = re.compile(r'(?:[“「]|(?<![^\s：])"(?=\S))([^"“”「」]+)(?:["”」]|$)')
_QUOTED_ENDS = tuple(",.?!，。？！")
_FEWEST_QUOTED = 8  # characters


def is_subject(text: str, start: int, end: int, *, strict: bool = False) -> bool:
    """Whether the name at `text[start:end]` says or does something."""
    before = text[max(0, start - 80) : start]
    if has_han(text):
        after = _PLAIN_AFTER_ZH if strict else _AFTER_ZH
        return not _OBJECT_OF_ZH.search(before) and after.match(text, end) is not None
    if strict:
        return not _OBJECT_OF_EN.search(before) and _PLAIN_AFTER_EN.match(text, end) is not None
    is_inverted = _INVERTED_EN.search(before) and not _OWN_VERB_EN.match(text, end)
    return bool(is_inverted or _AFTER_EN.match(text, end) or _BEFORE_EN.search(before))


def heads_clause(text: str, start: int, end: int) -> bool:
    """Whether the name is the subject of any verb, of speech or not."""
    before = text[:start]
    if has_han(text):
        opens = _OPENING_ZH.search(before) and not _OBJECT_OF_ZH.search(before)
        return bool(opens and _PREDICATE_ZH.match(text, end))
    return bool(_OPENING_EN.search(before) and _PREDICATE_EN.match(text, end))


def goes_on(text: str) -> bool:
    """Whether a sentence that names nobody is still about the last speaker."""
    return bool((_GOES_ON_ZH if has_han(text) else _GOES_ON_EN).search(text))


def is_affiliation(text: str, body: Occurrence, person: Occurrence) -> bool:
    """Whether a body is named only to say who a person is: "Ann Lee, head of Acme, said"."""
    between = text[min(body.end, person.end) : max(body.start, person.start)]
    if has_han(text):
        is_title = len(between) <= 10 and not re.search(
            f"[，。；、向]|对(?!外)|{_VERB_ZH}", between
        )
        return body.start < person.start and is_title
    return len(between) < 50 and not re.search(rf"\b{_VERB_EN}|\b(?:and|while|but)\b", between)


def own_words(text: str) -> str:
    """The longest sentence that the text quotes, without its reporter; or nothing."""
    spans = [span.strip() for span in _QUOTED.findall(text)]
    # A title or a term in quotation marks ends with no stop of its own.
    said = [span for span in spans if span.endswith(_QUOTED_ENDS) and len(span) >= _FEWEST_QUOTED]
    return max(said, key=len, default="").rstrip(",，")


def is_quoted(text: str, position: int) -> bool:
    return leaves_quote_open(text[:position], already_open=False)


def leaves_quote_open(text: str, already_open: bool) -> bool:
    is_open = already_open
    for mark in re.findall(r"[\"“”「」]", text):
        is_open = not is_open if mark == '"' else mark in "“「"
    return is_open


def clause_start(text: str, position: int) -> int:
    breaks = re.finditer(r"[，；;]|, (?=while|but|whereas|despite|although)", text[:position])
    return max((mark.end() for mark in breaks), default=0)


def unnamed_bodies(text: str) -> Iterator[tuple[int, int]]:
    for match in (_BODY_ZH if has_han(text) else _BODY_EN).finditer(text):
        yield match.span()
