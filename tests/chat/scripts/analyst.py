"""What the scripted server says as the analyst: it uses each tool, and repeats what it finds."""

import re

_OUTLINE = {
    "en": [
        ("Who resists", "Which group is most opposed?"),
        ("How the talk went", "Which arguments spread furthest?"),
    ],
    "zh": [("谁在抵触", "哪个群体最反对？"), ("讨论如何展开", "哪些论点传播最广？")],
}
_QUESTION = {"en": "What do you think of the plan?", "zh": "你怎么看这件事？"}
_OPENING = {"en": "The study shows this: ", "zh": "研究中可以看到这样的情况："}


def answer(data, language):
    match data["task"]:
        case "plan_outline":
            return {"chapters": [{"title": title, "aim": aim} for title, aim in _OUTLINE[language]]}
        case "choose_tool":
            return {"step": {"reflection": "More is needed.", **_step(data, language)}}
        case "write_findings":
            return {"sentences": repeated(data, language)[:4]}
        case "mend_sentences":
            return {"sentences": repeated(data, language)[::-1][: len(data["faulty"])]}
    return None


def _step(data, language):
    who = data["names"].split("; ")[0]
    if data["aim"] == _OUTLINE[language][0][1]:
        steps = [
            {"tool": "panorama"},
            {"tool": "interview", "who": who, "queries": [_QUESTION[language]]},
        ]
    else:
        steps = [
            {"tool": "search", "queries": [who]},
            {"tool": "count", "move": "like", "by": "to"},
        ]
    return [*steps, {"tool": "finish"}][min(len(data["used"]) - 1, len(steps))]


def repeated(data, language):
    """A sentence for each finding. Of simulated words, it quotes only the start."""
    sentences = []
    for handle, finding in data["findings"].items():
        text = re.sub(r"([‹〈][^,.，。›〉]+).*", r"\1›", finding.partition(") ")[2])
        if len(text) < 300:
            sentences.append({"cites": [handle], "text": _OPENING[language] + text})
    return sentences
