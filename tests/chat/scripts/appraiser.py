"""What the scripted server says as the appraiser."""

from folkmoot.casting.statements.acts import acts
from folkmoot.casting.statements.cues import cues_in
from folkmoot.casting.statements.parts import Clause

_OBJECTIONS = {"en": "That is not good enough.", "zh": "这样的说法不能接受。"}


def answer(data, language):
    if data["task"] != "read_statement":
        return None
    return {key: _reading(text, language) for key, text in data["sentences"].items()}


def _reading(text, language):
    done = [act for act, cue in cues_in(Clause(text)).items() if cue > 0][:3]
    offends = any(acts()[act].effect < 0 for act in done)
    return {
        "does": done,
        "reassures": [],
        "alarms": [],
        "words": text[:150] if offends else "",
        "objection": _OBJECTIONS[language] if offends else "",
    }
