"""Invented readers, whose tastes are known."""

import numpy as np

THINGS = {
    "en": "library bridge market school harbour clinic museum park station theatre pool farm",
    "zh": "图书馆 大桥 市场 学校 码头 诊所 博物馆 公园 车站 剧院 泳池 农场",
}
PLAIN = {"en": "A report on the {} for day {}", "zh": "{}第{}天的简报"}
SORRY = {"en": "Sorry about the {} on day {}", "zh": "抱歉，{}第{}天出了状况"}


def pair(thing, day=1, language="en"):
    return [PLAIN[language].format(thing, day), SORRY[language].format(thing, day)]


def past(lift, count=24, language="en", impressions=4000, seed=0):
    """Tests in which saying sorry draws `lift` times the clicks. Stories differ far more."""
    random, things, tests = np.random.default_rng(seed), THINGS[language].split(), []
    for number in range(count):
        rates = 0.02 * random.lognormal(0, 0.5) * np.array([1, lift])
        texts = pair(things[number % len(things)], number, language)
        clicks = random.binomial(impressions, rates).tolist()
        tests.append(measured(f"story-{number}/a", texts, impressions, clicks))
    return tests


def measured(name, texts, impressions, clicks):
    arms = zip(texts, clicks, strict=True)
    arms = [{"text": text, "impressions": impressions, "clicks": n} for text, n in arms]
    return {"id": name, "arms": arms}


def case(*texts):
    return {"id": "new", "arms": [{"text": text} for text in texts]}


def as_csv(tests, head="test,text,impressions,clicks", mark=","):
    rows = [(test["id"], *arm.values()) for test in tests for arm in test["arms"]]
    return "\n".join([head, *(mark.join(map(str, row)) for row in rows)]) + "\n"
