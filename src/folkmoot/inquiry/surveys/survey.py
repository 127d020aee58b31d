"""A survey: one question, put to whole groups in every run of an arm."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend
from folkmoot.core.text import storable
from folkmoot.inquiry.interviews.citations import mood_id
from folkmoot.inquiry.interviews.conversation import answerer
from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.respondents.moment import Moment
from folkmoot.inquiry.respondents.question import Question
from folkmoot.inquiry.respondents.roster import Party, load_roster
from folkmoot.inquiry.respondents.wording import Wording, checked_question
from folkmoot.inquiry.surveys.gauges import Reading, Sorting
from folkmoot.inquiry.surveys.groups import Tallies, choose_groups, tally
from folkmoot.inquiry.surveys.polling import poll
from folkmoot.inquiry.surveys.polls.anchoring import anchored, from_polls
from folkmoot.inquiry.surveys.polls.forecasting import forecast
from folkmoot.inquiry.surveys.polls.shapes import Asked, Poll
from folkmoot.inquiry.surveys.reading import read_survey
from folkmoot.inquiry.surveys.result import Example, Shares, Survey
from folkmoot.inquiry.surveys.themes import examples, read_themes
from folkmoot.worlds.platforms.scenario import Principal, Segment

_MOST_OPTIONS = 26
_LONGEST_OPTION = 200
_MOST_POINTS = 11
_THEMES = 8
_EXAMPLES = 5
_FEW_RUNS = 10
_DIGITS = 12


def checked_options(
    options: Sequence[str], scale: int | None, ends: tuple[str, str] | None
) -> list[str]:
    """The points of a scale become options, such as "1 (Not at all)". None means free text."""
    if isinstance(options, str):
        raise InputError("Give the options as a list of texts, and not as one text.")
    if scale is None and ends:
        raise InputError("--ends labels a scale. Add --scale, as in --scale 5.")
    if scale is not None:
        if options:
            raise InputError("Give either --option or --scale, and not both.")
        if not 2 <= scale <= _MOST_POINTS:
            raise InputError(f"--scale is {scale}. Give 2 to {_MOST_POINTS} points.")
        labels = {1: ends[0], scale: ends[1]} if ends else {}
        options = [f"{n} ({labels[n]})" if n in labels else str(n) for n in range(1, scale + 1)]
    if len(options) == 1 or len(options) > _MOST_OPTIONS:
        raise InputError(f"Give 2 to {_MOST_OPTIONS} of --option, or none for free text.")
    if not all(0 < len(option.strip()) <= _LONGEST_OPTION for option in options):
        raise InputError(f"An option is empty or too long. Give 1 to {_LONGEST_OPTION} characters.")
    if len({plain(option) for option in options}) < len(options):
        raise InputError("Two options are the same. Give each once.")
    return [storable(option) for option in options]


def survey(
    folder: Path,
    moment: Moment,
    text: str,
    options: Sequence[str],
    names: Sequence[str],
    backend: Backend,
    progress: Progress,
    kind: Literal["choice", "scale", "free"],
    polls: Sequence[Poll] = (),
) -> Survey:
    roster = load_roster(folder, moment.scenario)
    question = Question(checked_question(text), moment, roster, backend.judge)
    say, named = Wording(question.asked), choose_groups(roster, names)
    groups = list(named.values())
    shown: list[Example] = []
    if options:
        # Whatever order the options came in, the work is the same.
        ordered = sorted(options)
        reading, tallies, warnings = _closed(question, ordered, groups, backend, say, progress)
        columns = [ordered.index(option) for option in options]
    else:
        reading, tallies, shown = _open(question, groups, backend, say, progress)
        options, columns, warnings = reading.read_as, list(range(len(reading.read_as))), []

    told, cautions = None, _cautions(question, reading, say)
    if polls:
        names_asked = tuple(segment.name for segment in moment.scenario.segments)
        (told,) = forecast(
            [Asked(question.asked, tuple(options), names_asked)], polls, backend.judge
        )
        if reading.bearing == "none":
            cautions[0] = say("survey.polls-alone")
        elif before := _before(question, sorted(options), reading, backend, say, progress):
            tallies = anchored(tallies, groups, before, moment.scenario.segments, told, columns)
            cautions.append(say("survey.polls", weight=told.known))
        else:
            cautions.append(say("survey.polls-unused"))

    def summed(shares: Floats, group: Party | None) -> Shares:
        if reading.bearing == "none" and told and not isinstance(group, Principal):
            return from_polls(told.segments[group.name] if group else told.everyone)
        return _shares(shares[:, :, columns], vague=reading.bearing == "none")

    overall = summed(_together(tallies, groups), None)
    if 0 < overall.runs < _FEW_RUNS:
        cautions.append(say("survey.few-runs", runs=overall.runs))
    return Survey(
        question=question.asked,
        kind=kind,
        options=list(options),
        segments={n: summed(s, named[n]) for n, s in zip(named, tallies.shares, strict=True)},
        overall=overall,
        overall_name=say("survey.overall"),
        reading=reading.summary,
        read_as=[reading.read_as[column] for column in columns],
        bearing=reading.bearing,
        warnings=[*cautions, *warnings],
        examples=shown,
        cites=_cites(moment, groups, reading, shown),
        arm=moment.arm,
        round=moment.rounds,
        heading=say("survey.heading", runs=overall.runs, **moment.described(say)),
        language=say.language,
        model=answerer(backend),
        mock=backend.mock,
    )


def _closed(
    question: Question,
    options: Sequence[str],
    groups: Sequence[Party],
    backend: Backend,
    say: Wording,
    progress: Progress,
) -> tuple[Reading, Tallies, list[str]]:
    moment, reading = question.moment, read_survey(question, options, say)
    if backend.respondent and not reading.recorded:
        polled = poll(moment, groups, question.asked, options, backend.respondent, say, progress)
        # A model can answer what the rules cannot read, if it is on the matter at all.
        bearing = reading.bearing
        if bearing == "none" and question.on_matter:
            bearing = "indirect"
        read_as = (say("reading.as-written"),) * len(options)
        return Reading(None, bearing, say("reading.polled"), read_as, ("scn-proposal",)), *polled
    if reading.gauge is None:
        even = np.full((len(moment.runs.outcomes), 1, len(options)), 1 / len(options))
        return reading, Tallies([even] * len(groups), [np.ones(len(even))] * len(groups)), []
    return reading, tally(moment, groups, reading.gauge, progress), []


def _before(
    question: Question,
    options: Sequence[str],
    reading: Reading,
    backend: Backend,
    say: Wording,
    progress: Progress,
) -> Tallies | None:
    """Every segment's answers at the start, if a poll could have asked this then."""
    if reading.recorded or question.has("words.statement"):
        return None
    study = question.moment.study
    early = Question(
        question.asked, Moment(study, study.baseline, 0), question.roster, backend.judge
    )
    then, tallies, _ = _closed(early, options, study.scenario.segments, backend, say, progress)
    return tallies if then.summary == reading.summary else None


def _open(
    question: Question, groups: Sequence[Party], backend: Backend, say: Wording, progress: Progress
) -> tuple[Reading, Tallies, list[Example]]:
    """The themes that anyone gave, the commonest first, and the rarest together."""
    reading = read_themes(question, say)
    assert isinstance(reading.gauge, Sorting)
    tallies = tally(question.moment, groups, reading.gauge, progress)
    totals = np.sum([each.mean(axis=(0, 1)) * size.mean() for each, size in _pairs(tallies)], 0)
    given = [theme for theme in np.argsort(-totals, kind="stable").tolist() if totals[theme]]
    common = {theme: reading.read_as[theme] for theme in given[:_THEMES]}
    bins = [[theme] for theme in common] + ([given[_THEMES:]] if given[_THEMES:] else [])
    names = (*common.values(), say("reading.other-themes"))[: len(bins)]
    shares = [np.stack([s[:, :, b].sum(axis=2) for b in bins], axis=2) for s in tallies.shares]
    leading = dict(list(common.items())[:_EXAMPLES])
    shown = examples(question, groups, reading.gauge, leading, backend, say)
    return replace(reading, read_as=names), Tallies(shares, tallies.sizes), shown


def _pairs(tallies: Tallies) -> list[tuple[Floats, Floats]]:
    return list(zip(tallies.shares, tallies.sizes, strict=True))


def _together(tallies: Tallies, groups: Sequence[Party]) -> Floats:
    crowd = [p for p, g in zip(_pairs(tallies), groups, strict=True) if isinstance(g, Segment)]
    shares, sizes = map(np.array, zip(*(crowd or _pairs(tallies)), strict=True))
    together: Floats = np.einsum("grwo,gr->rwo", shares, sizes / sizes.sum(axis=0))
    return together


def _shares(shares: Floats, vague: bool) -> Shares:
    """Of [runs, ways, options]. Where a way could be wrong, the interval covers them all."""
    mean = shares.mean(axis=(0, 1))
    low = np.minimum(np.percentile(shares, 5, axis=0).min(axis=0), mean)
    high = np.maximum(np.percentile(shares, 95, axis=0).max(axis=0), mean)
    if vague:
        low, high = np.zeros_like(mean), np.ones_like(mean)
    figures = (np.round(each, _DIGITS).tolist() for each in (mean, low, high))
    return Shares(**dict(zip(("shares", "low", "high"), figures, strict=True)), runs=len(shares))


def _cautions(question: Question, reading: Reading, say: Wording) -> list[str]:
    cautions = [] if reading.bearing == "direct" else [say(f"survey.{reading.bearing}")]
    cautions += question.moment.missing_statement(question.asked, say)
    if reading.unread:
        cautions.append(say("survey.unread", options=say.listed(reading.unread)))
    return cautions


def _cites(
    moment: Moment, groups: Sequence[Party], reading: Reading, shown: Sequence[Example]
) -> list[str]:
    asked = [
        mood_id(moment, group.id) if isinstance(group, Segment) else f"scn-principal.{group.id}"
        for group in groups
    ]
    return list(dict.fromkeys([*asked, *reading.cites, *(c for each in shown for c in each.cites)]))
