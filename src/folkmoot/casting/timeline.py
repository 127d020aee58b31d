"""The time scale, the opening posts and the scheduled events."""

import re
from collections.abc import Sequence

from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words
from folkmoot.casting.narratives import NEWS
from folkmoot.core.graph import CLEAR_SIDE
from folkmoot.core.language import to_simplified
from folkmoot.evidence.speech import own_words
from folkmoot.worlds.platforms.scenario import Clock, Event, Narrative, Post, Principal

_DAY = 24 * 60
_UNITS = {"hour": 60, "day": _DAY, "week": 7 * _DAY, "month": 30 * _DAY}
_UNITS_ZH = {"小时": "hour", "天": "day", "周": "week", "星期": "week", "月": "month"}
_COUNTS = {"two": 2, "three": 3, "few": 3, "four": 4, "six": 6, "ten": 10} | dict(
    zip("一两三四五六七八九十几", (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 3), strict=True)
)
_HORIZON = re.compile(
    rf"(?:next|coming|first) (?:(?P<n>\w+) )?(?P<unit>{'|'.join(_UNITS)})s?\b|"
    rf"(?:未来|接下来|今后|头)的?(?P<n_zh>\d+|.)个?(?P<unit_zh>{'|'.join(_UNITS_ZH)})"
)
_OCCASION = Words(
    r"vot(?:e|ing)|hearing|meeting|protest|strike|rally|deadline|comments|consultation|take effect|"
    r"表决|投票|听证|会议|抗议|罢工|截止|生效|禁止"
)
_AHEAD = Words(
    r"(?:will|is to|due to|must|has called|scheduled)\b.*\b(?:on|by|for|in|next|within) "
    r"(?:\w+day|\d{1,2} [a-z]+|[a-z]+ \d{1,2}\b|week|month)|将[于在].{0,4}[周月日天]|定于|下[周月]"
)
_MOST_EVENTS = 2
_SAME_EVENT = 0.8  # cosine
_LONGEST_ROUND = 7 * _DAY


def plan_time(brief: Brief, rounds: int) -> tuple[Clock, list[Event]]:
    """A round is an hour, unless the question sets a horizon or something is yet to happen."""
    ahead = [p for p in brief.passages if _OCCASION.find(p.text) and _AHEAD.find(p.text)]
    ahead = brief.most_relevant(ahead, _MOST_EVENTS)
    if len(ahead) == _MOST_EVENTS:
        first, second = brief.embed([passage.text for passage in ahead])
        ahead = (
            ahead[:1] if first @ second > _SAME_EVENT else sorted(ahead, key=brief.passages.index)
        )
    horizon = _horizon(brief.question)
    minutes = round(horizon / rounds) if horizon else 120 if ahead else 60
    clock = Clock(minutes_per_round=min(max(minutes, 1), _LONGEST_ROUND))
    # The documents say that these will happen; their place in the run is assumed.
    events = [
        Event(round=rounds * place // (len(ahead) + 1), text=p.text, narrative=NEWS, cites=(p.id,))
        for place, p in enumerate(ahead, start=1)
    ]
    next_day = _DAY // clock.minutes_per_round
    if not events and next_day < rounds:
        events = [Event(round=next_day, text=brief.say("follow_up"), narrative=NEWS)]
    return clock, events


def _horizon(question: str) -> int | None:
    match = _HORIZON.search(to_simplified(question).lower())
    if match is None:
        return None
    count = match["n"] or match["n_zh"] or "1"
    unit = match["unit"] or _UNITS_ZH[match["unit_zh"]]
    return (int(count) if count.isdecimal() else _COUNTS.get(count, 1)) * _UNITS[unit]


def opening_posts(
    principals: Sequence[Principal], narratives: Sequence[Narrative], rounds: int
) -> list[Post]:
    """Each principal with a side opens with its own argument; the most prominent go first."""
    by_id = {narrative.id: narrative for narrative in narratives}
    openers = [p for p in principals if abs(p.stance) >= CLEAR_SIDE] or principals
    posts = []
    for place, principal in enumerate(openers):
        play = principal.playbook[0]
        narrative = by_id[play.narrative or NEWS]
        quotes_it = (own_words(narrative.text) or narrative.text) in play.line
        posts.append(
            Post(
                author=principal.id,
                narrative=narrative.id,
                text=play.line,
                platform="forum" if principal.kind == "group" or place % 3 == 2 else "microblog",
                round=min(place // 4, rounds - 1),
                cites=principal.cites if play.line and not quotes_it else narrative.cites,
            )
        )
    return posts
