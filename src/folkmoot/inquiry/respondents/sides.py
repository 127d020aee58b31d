"""Which way the words of a question or an option point."""

import re
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz

from folkmoot.core.language import has_han
from folkmoot.core.tasks import Judge
from folkmoot.inquiry.respondents.cues import content_words, cue, plain, shared

_RESTATED = 88
"""Of 100: a stretch of the question this like the proposal is the proposal."""
# How far the judge must lean to be believed (assumed).
_CLEAR_TONE = 0.5
_CLEAR_LEAN = 0.3
_ACTIONS = ("sides.undo", "sides.curb", "sides.keep", "sides.status_quo")
_SIDED = ("sides.good", "sides.bad", "sides.conduct", "sides.normative")
_ANSWERS = tuple(
    f"sides.{name}" for name in ("middle", "unaware", "strong", "mild", "negation", "yes", "no")
)
_NUMBERED = re.compile(r"([-+]?\d{1,3})(?:$|\s*[-=:(.、)]\s*(\D*)$)")


@dataclass(frozen=True)
class Sense:
    """What an option says."""

    kind: Literal["echo", "side", "course", "middle", "unaware", "unread"]
    """An echo says yes or no to the question as put. A side is for or against the thing that the
    question names. A course is for or against the proposal itself."""
    value: float = 0
    """Its sign, times its strength among the options."""


def without(text: str, *cues: str) -> str:
    for name in cues:
        text = cue(name).sub(" ", text)
    return text


def own_words(text: str, *cues: str) -> list[str]:
    """Those that are left once every word that takes a side is gone, and these cues too."""
    cues += ("fates.sustain", "words.pointing", "words.them")
    words = content_words(text, *_ACTIONS, *_SIDED, *cues)
    return [word for word in words if without(word, *_ANSWERS).strip()]


def shortened(text: str, proposal: str) -> str:
    """The text with "the plan" wherever it restates the proposal, whose words then do not count."""
    said = plain(proposal).strip(" .。")
    match = fuzz.partial_ratio_alignment(said, text, score_cutoff=_RESTATED)
    if match is None or len(said) > len(text):
        return text
    stretch = text[match.dest_start : match.dest_end]
    turns = (*_ACTIONS, "sides.negation")
    if any(len(cue(name).findall(stretch)) != len(cue(name).findall(said)) for name in turns):
        return text
    before, after = text[: match.dest_start], text[match.dest_end :]
    plan = "这项计划" if has_han(said) else " the plan "
    return re.sub("[a-z]+$", "", before) + plan + re.sub("^[a-z]+", "", after)


def attitude(text: str, proposal: str) -> int:
    """-1 if to say yes is to think ill of the thing that the question names."""
    text = without(text, "sides.either_way")
    said = plain(proposal)
    bad = [word for word in cue("sides.bad").findall(text) if word not in said]
    rest = without(text, "sides.bad")
    denials = len(cue("sides.negation").findall(rest)) + len(re.findall(r"\bdisagree", rest))
    return _flipped(bool(bad) + denials)


def course(text: str, proposal: str, judge: Judge) -> tuple[int, bool]:
    """1 if the thing that the text names is the proposal, -1 if its reverse; and whether sure.

    Each undoing and each curb turns the sign once: to lift a ban is to allow.
    """
    text, said = without(text, "sides.bad"), plain(proposal)
    undone, curbed, kept, as_it_is = (len(cue(name).findall(text)) for name in _ACTIONS)
    undoes, curbs, keeps, _ = (len(cue(name).findall(said)) for name in _ACTIONS)
    same_matter = bool(shared(own_words(text), proposal))
    if cue("words.pointing").search(text):
        # "The plan to scrap the ferry" restates the proposal; "scrap the ferry plan" undoes it.
        restates = undoes and undone and same_matter and not _undoes_the_plan(text)
        return _flipped(0 if restates else min(undone, 1)), True
    if as_it_is:
        return -1, True
    if spares(text, proposal) and not (undone or curbed):
        return -1, bool(undoes or curbs)
    if not same_matter and not curbed and not (undone and undoes and own_words(text)):
        return _flipped(undone), True
    if (undoes or curbs or keeps) and (undone or curbed or kept):
        return _flipped(min(undone, 1) + min(curbed, 1) + min(undoes, 1) + min(curbs, 1)), True
    if not (curbed or undoes or curbs) or not same_matter:
        return _flipped(undone), True
    (verdict,) = judge.entail([(proposal, text)])
    return (-1 if verdict is not None and verdict.no > 0.5 else 1), False


def spares(text: str, proposal: str) -> bool:
    """Whether the text would keep or allow something, where the proposal does neither."""
    said = plain(proposal)
    relieves = cue("sides.undo").search(said) and cue("sides.curb").search(said)
    changes = not (relieves or cue("sides.spare").search(said))
    return changes and bool(cue("sides.spare").search(text) and own_words(text))


def _undoes_the_plan(text: str) -> bool:
    undo, plan = cue("sides.undo").pattern, cue("words.pointing").pattern
    before = rf"{undo} (?:[\w']+ ){{0,4}}{plan}|{undo}[这该此].*{plan}"
    after = rf"{plan}.* be {undo}|{plan}.*{undo}\W*吗?\W*$"
    return re.search(f"{before}|{after}", text) is not None


def tone(claim: str, judge: Judge) -> int:
    """For words that no list holds: 1 if they speak well of their subject, -1 if ill, or 0."""
    good, bad = judge.entail([(claim, "This is good."), (claim, "This is bad.")])
    lean = good.lean - bad.lean if good and bad else 0
    return (lean >= _CLEAR_TONE) - (lean <= -_CLEAR_TONE)


def side_taken(claim: str, proposal: str, judge: Judge) -> int:
    """1 if a claim about what should be done is for the proposal, -1 if against it, or 0."""
    (verdict,) = judge.judge_stance([(claim, proposal)])
    lean = verdict.lean if verdict else 0
    return (lean >= _CLEAR_LEAN) - (lean <= -_CLEAR_LEAN)


def option_sense(option: str, question: str, proposal: str, judge: Judge, sided: bool) -> Sense:
    """Without `sided`, the question asks for more or less of something, as in "how worried"."""
    text = plain(option).strip(" .!。")
    if (numbered := _NUMBERED.fullmatch(text)) and numbered[2]:
        text = numbered[2].strip(" )")
    strength = (
        1.0 if cue("sides.mild").search(text) else 3 if cue("sides.strong").search(text) else 2
    )
    strength -= 0.5 * bool(cue("sides.faint").search(text))
    denied = _flipped(len(cue("sides.negation").findall(text)) > 0)
    if opening := re.match(r"(yes|是的?)(?:,|$| -)|(?:no|不是?|否)(?:,|$| -)", text):
        return Sense("echo", strength if opening[1] else -strength)
    if sided and cue("sides.unaware").search(text):
        return Sense("unaware")
    repeats_the_question = text in ("不知道", "不清楚") and text[1:] in question
    if cue("sides.middle").search(text) and not repeats_the_question:
        return Sense("middle")
    if cue("sides.unchanged").search(text) and not cue("sides.keep").search(text):
        return Sense("middle") if sided else Sense("echo", -strength)
    if sided and (cue("sides.good").search(text) or cue("sides.bad").search(text)):
        # To 赞同 a complaint is to agree with it, and not to back the thing complained of.
        agrees = re.search("赞[同成]|认可|反对", text) and "反对" not in question
        complaint = attitude(question, proposal) < 0
        return Sense("echo" if agrees and complaint else "side", attitude(text, "") * strength)
    short = shortened(text, proposal)
    if sided and (short != text or any(cue(name).search(text) for name in _ACTIONS)):
        if not own_words(short, "sides.keep") and not cue("words.pointing").search(
            short + question
        ):
            # "Keep it" is about whatever the question names.
            named = [
                *shared(own_words(question), proposal),
                *re.findall(r"\bban\b|closure|禁令", question),
            ]
            short = " ".join([short, *named])
        return Sense("course", denied * course(short, proposal, judge)[0] * strength)
    if sided and re.search(r"go ahead|proceed|implement|实施|推行|执行|推进", text):
        return Sense("course", denied * strength)
    words = own_words(text, "words.heard", "words.worry", "words.statement", "words.changed")
    if len(shared(words, question)) < len(words) or not re.search(
        r"[^\W\d]{2}|[^\x00-\x7f]|^[yn]$", text
    ):
        return Sense("unread")
    return Sense("echo", denied * _flipped(bool(cue("sides.no").search(text))) * strength)


def option_number(option: str) -> int | None:
    """Of "4", or of "5 (very good)"."""
    numbered = _NUMBERED.fullmatch(plain(option))
    return int(numbered[1]) if numbered else None


def is_other(option: str) -> bool:
    """As "None of these" and "Not sure" are."""
    return any(cue(name).search(plain(option)) for name in ("sides.other", "sides.middle"))


def _flipped(times: int) -> int:
    return -1 if times % 2 else 1
