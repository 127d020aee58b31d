"""Captions and notes, told from prose by their wording."""

import re

from folkmoot.core.statement import PassageKind
from folkmoot.evidence.reading.characters import display_width

_CREDIT = re.compile(
    r"(?:^|[.(|] ?)(?:(?:File |AP |Reuters )?"
    r"(?:Image|Photo(?:graph)?|Picture|Illustration|Graphic)s?"
    r"(?: credits?| source)?(?: ?[:/]| by | courtesy )|Credit:)"
    r"|^(?:Figure|Fig\.|Table|Chart) ?\d+[\w.]*? ?[:.—–] ?\D"
    r"|(?:^|[。（(【 ])(?:[图圖][片像]?|照片|[摄攝]影)(?:[来來]源|提供|作者)? ?[:：/／]"
    r"|[/／ ][摄攝]影?[）)]?$|[（(][资資]料[图圖照]片?[）)]|^[图圖表] ?\d+[ ：:]",
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DATE = (
    rf"(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? )?"
    rf"(?:{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}})"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}"
    r"|(?:中[华華]民[国國] ?)?\d{2,4} ?年 ?\d\d? ?月 ?\d\d? ?日"
)
_NOTE = re.compile(
    rf"[【（(\[]?(?:(?:Published|Updated|Posted|Dated?)(?: on)?:? |[A-Z][a-z]+, )?(?:{_DATE})"
    r"(?:,? (?:at )?\d\d?:\d\d[\w :]{0,10})?(?:[讯訊电電]|星期.)?[】）)\]]?"
    r"|(?:By|BY|Written by|Reporting by) (?:[A-Z][\w.'’-]*,? |and ){1,8}[A-Z][\w'’-]*"
    r"(?:[,|] .{0,50}\w)?"
    r"|(?:Authors?|Sources?|Editor): .{1,120}|(?:©|Copyright (?:©|\(c\)|\d)).*"
    r"|[【（(]?(?:作者|[记記]者|(?:[责責]任)?[编編][辑輯]|(?:[资資]料)?[来來]源|文)[:：/／][^。]{1,40}"
    r"|[【（(][^。]{0,30}(?:[报報][导導道]|[讯訊电電])[】）)]"
    r"|<?(?:https?://|www\.)\S+"
    r"|[\W_]+"
)


def kind_by_wording(text: str) -> PassageKind:
    """`caption` or `note` where a whole line reads as one; otherwise `prose`."""
    if display_width(text) > 320:
        return "prose"
    if _CREDIT.search(text):
        return "caption"
    return "note" if _NOTE.fullmatch(text) else "prose"
