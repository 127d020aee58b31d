"""What the scripted server says as the respondent."""

import re

_AGAINST = re.compile("I'm (firmly )?against|我(坚决)?反对")
_FOR = re.compile("in favour|我(坚决)?支持")
_OPENINGS = {"en": "Since you ask: ", "zh": "既然你问了："}
_SIDES = ((_AGAINST, "^(no$|oppose|反对|否)"), (_FOR, "^(yes|support|支持|是)"))


def answer(data, language):
    match data["task"]:
        case "interview":
            key = "m2"  # Where they stand.
            return {
                "reply": {"memories": [key], "answer": _OPENINGS[language] + data["memories"][key]}
            }
        case "survey":
            return {key: _vote(person, data["options"]) for key, person in data["people"].items()}
    return None


def _vote(person, options):
    """By the words of the options, whatever their order."""
    wanted = next((words for side, words in _SIDES if side.search(person)), "sure|不确定")
    fitting = [letter for letter, text in options.items() if re.search(wanted, text, re.I)]
    return fitting[0] if fitting else min(options, key=options.get)
