"""Whether a question is about a principal's own conduct, and if so what the record says."""

import re

from folkmoot.core.language import to_simplified
from folkmoot.core.tasks import Judge
from folkmoot.inquiry.interviews.conduct import CONTEST, Conduct
from folkmoot.inquiry.interviews.confession import Confession, just_mentioned
from folkmoot.inquiry.interviews.intents import follow_up
from folkmoot.inquiry.interviews.motives import Motive, read_motive
from folkmoot.inquiry.interviews.struggle import Struggle
from folkmoot.inquiry.interviews.telling import Line, Telling
from folkmoot.inquiry.respondents.cues import content_words
from folkmoot.store.inquiry import Turn

MOTIVE = "motive"
"""The intent of such a turn."""
OPENING = Turn("", "", ())
_FIGURES = re.compile(r"\b(?:scores?|odds|numbers|figures)\b|分数|得分|概率|数字", re.IGNORECASE)
_ASKING = re.compile("give|show|put|exact|exactly|behind|给出|说说|具体|当时|各是|分别|是多少|多少")
_GOING_ON = ("bare_why", "more")


def own_up(tell: Telling, question: str, last: Turn, conduct: Conduct, judge: Judge) -> list[Line]:
    """No lines for any other question, or for a member of the crowd, who has no society."""
    me = tell.memory.principal
    if me is None:
        return []
    after_move, follows = bool(just_mentioned(tell.memory, last)), follow_up(question)
    motive = read_motive(question, me, tell.roster, judge, after_move=after_move)
    scored, goes_on = bool(_FIGURES.search(to_simplified(question))), follows in _GOING_ON
    contests = [found for cite in last.cites if (found := CONTEST.fullmatch(cite))]
    if motive is None and contests and (goes_on or (scored and _is_bare(question))):
        struggle = Struggle(tell, conduct, int(contests[-1]["rounds"]), scored)
        details = struggle.details() if scored else struggle.causes()
        untold = [line for line in details if line.text not in last.answer]
        return untold or [tell.aside("reply.no-more")]
    if motive is None and goes_on:
        if last.intent == MOTIVE:
            return [tell.aside("reply.no-more")]
        if follows == "bare_why" and after_move:
            motive = Motive(points_back=True)
        elif follows == "bare_why" and last.intent == "wrote":
            motive = Motive("silence")
    return Confession(tell, motive, last, judge, conduct, scored).lines() if motive else []


def _is_bare(question: str) -> bool:
    """Whether it asks for figures and names no subject, as "the numbers of jobs lost" does."""
    return all(map(_ASKING.fullmatch, content_words(_FIGURES.sub(" ", to_simplified(question)))))
