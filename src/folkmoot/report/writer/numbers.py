"""Match a number in a model's sentence to the same number in a finding that it cites."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from folkmoot.core.numerals import Numeral, Unit, numerals
from folkmoot.core.text import fold
from folkmoot.inquiry.naming import named_in
from folkmoot.inquiry.overlap import terms
from folkmoot.report.cues import clause_around, cue
from folkmoot.report.dossier import Dossier
from folkmoot.report.record import Claim, Figure, Part, Quote, plain

_UNITS: dict[str, Unit] = {"percent": "percent", "points": "points"}
_SIDES = ("support", "opposition", "undecided")
_PARTY_KEY = re.compile("^(?:who|to)-")


def source_of(numeral: Numeral, text: str, cited: Sequence[Claim], dossier: Dossier) -> Part | None:
    """A part with the same digits, sign and unit, unless the sentence says it of something else."""
    offered = [
        (theirs, part)
        for claim in cited
        for theirs, part in _numbers_in(claim)
        if not isinstance(part, Figure) or _is_about(claim, numeral, text)
    ]
    for theirs, part in sorted(offered, key=lambda pair: not isinstance(pair[1], Figure)):
        units = {numeral.unit, theirs.unit}
        # "+3.0 points (+1.0 to +5.0)" gives its unit only once.
        same_unit = len(units) == 1 or (numeral.in_range and units == {"", "points"})
        if numeral.spelling != theirs.spelling or not same_unit:
            continue
        if not isinstance(part, Figure) or _fits(part, numeral, text, dossier):
            return part
    return None


def _is_about(finding: Claim, numeral: Numeral, text: str) -> bool:
    """A share of 12% in a run must not vouch for "fares rise by 12%"."""
    words = fold(text[slice(*clause_around(text, numeral.start, strong=True))])
    shared = terms(words) & terms(plain(finding.parts))
    return any(map(str.isalpha, shared)) or any(cue(side).search(words) for side in _SIDES)


def _numbers_in(claim: Claim) -> Iterator[tuple[Numeral, Part]]:
    found, start = numerals(plain(claim.parts)), 0
    for part in claim.parts:
        end = start + len(part.text)
        for numeral in (each for each in found if start <= each.start and each.end <= end):
            words = part.text[numeral.start - start : numeral.end - start]
            if isinstance(part, Figure):
                unit = _UNITS.get(part.format, numeral.unit)
                yield replace(numeral, unit=unit), part.model_copy(update={"style": "plain"})
            elif part.style != "name" and not _is_hearsay(part):
                yield numeral, part.model_copy(update={"text": words, "style": "plain"})
        start = end


def _is_hearsay(part: Part) -> bool:
    """A number in a simulated post or interview may be quoted, but is no finding."""
    return isinstance(part, Quote) and not part.passage.startswith("src-")


def _fits(figure: Figure, numeral: Numeral, text: str, dossier: Dossier) -> bool:
    if not figure.source.startswith(("est-", "dif-", "cnt-")) or figure.field == "count":
        return True
    if figure.field in ("low", "high") and not numeral.in_range:
        return False  # One end of an interval must not pass for the estimate.
    about = {_PARTY_KEY.sub("", each) for each in figure.source.partition("-")[2].split(".")}
    start, end = clause_around(text, numeral.start)
    clause = fold(text[start:end])
    sides = {side for side in _SIDES if cue(side).search(clause)}
    if sides and about & set(_SIDES) and not about & sides:
        return False
    unsigned = figure.text.startswith("+") and text[numeral.start] != "+"
    if unsigned and cue("fall").search(clause) and not cue("rise").search(clause):
        return False
    namings = named_in(text, dossier.subjects)
    for kind in ("arm", "segment"):
        ours = about & {each.id for each in dossier.subjects if each.kind == kind}
        named = [each for each in namings if each.subject.kind == kind]
        near = [each for each in named if start <= each.start < end]
        meant = {each.subject.id for each in near or (named if ours else ())}
        of_everyone = kind == "segment" and not ours and cue("whole").search(clause)
        if meant and not meant & ours and not of_everyone:
            return False
    return True
