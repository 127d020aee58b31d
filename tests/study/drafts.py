"""Arms for the ferry dispute, appraised without a model."""

import re

from folkmoot.study.runs import Runs, Study
from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.run import ENGINE_VERSION, run_once
from folkmoot.worlds.platforms.scenario_file import dump_scenario
from tests.study.cases import CHINESE, ENGLISH, scenario

WORDS = {
    "en": {
        "apology": ["We are sorry.", "A night bus will meet every late shift.", "Ask us more."],
        "denial": ["Nobody needs the night ferry.", "Nurses should plan better."],
        "objections": ["Blames the staff", "They blame the people whom they strand."],
    },
    "zh": {
        "apology": ["我们深表歉意。", "我们将为每个晚班安排夜间巴士。", "欢迎来电询问。"],
        "denial": ["没有人需要夜间渡轮。", "护士应该自己安排好时间。"],
        "objections": ["指责员工", "把人晾在码头，还反过来怪人。"],
    },
}


def draft(name, appeal, text=None, *, doubt=0.15, **more):
    """`appeal` is to both concerns, or a pair: by day and by night."""
    day, night = appeal if isinstance(appeal, tuple) else (appeal, appeal)
    appraisal = {"appeal": {"day": day, "night": night}, "doubt": doubt}
    said = {"name": name, "text": text or f"The words of {name}.", "speaker": "varga"}
    return said | {"reach": 0.8, "appraisal": appraisal} | more


def apology_and_denial(language="en", words=None):
    words = words or WORDS[language]
    arms = []
    for name, appeal, effects in [("apology", 0.7, (0.4, 0.8, 0)), ("denial", -0.5, (-0.2, -0.8))]:
        arm = draft(name, appeal, (" " if language == "en" else "").join(words[name]))
        arm["appraisal"]["sentences"] = [
            {"text": text, "effect": effect}
            for text, effect in zip(words[name], effects, strict=True)
        ]
        arms.append(arm)
    name, text = words["objections"]
    arms[1]["appraisal"]["objections"] = [
        {"sentence": words["denial"][1], "name": name, "text": text, "appeal": {"night": 0.9}}
    ]
    return arms


def simulated(case):
    """The study of a scenario, with no folder."""
    arms = {}
    for name, each in arm_scenarios(case).items():
        outcomes = tuple(run_once(each, repeat) for repeat in range(case.size.repeats))
        arms[name] = Runs(name, each.model_dump_json(), str(ENGINE_VERSION), each, outcomes, 0.0)
    return Study(case, arms)


def with_arms(*arms, language="en", **changes):
    return scenario(ENGLISH if language == "en" else CHINESE, language, arms=arms, **changes)


def hand_written(*arms, **changes):
    """The text of a `scenario.toml` that needs no evidence beside it."""
    return re.sub(r'"src-\d+",?', "", dump_scenario(with_arms(*arms, **changes)))
