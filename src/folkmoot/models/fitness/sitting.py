"""Put one language's probes to a model, and mark each answer."""

import re
from collections.abc import Sequence
from itertools import chain

from folkmoot.core.fitness import CheckName
from folkmoot.core.language import Language, detect_language, to_simplified
from folkmoot.core.roles.examinee import Examinee, Question
from folkmoot.core.tasks import Judge
from folkmoot.models.fitness.probes import EasyPair, Probes, load_probes

Marks = dict[CheckName, list[bool | None]]
"""For each check, whether each probe counts toward its measure; `None` if it cannot be told."""

# All assumed. A verdict nearer to zero than the first takes no side.
_SLIGHTEST_LEAN = 0.1
_SAME_POST = 0.6
_LOOP = 0.5
_RUN_OF_WORDS = 3


def sit_as_judge(judge: Judge, language: Language) -> Marks:
    """An encoder is shown no options and writes nothing, so it can only be right or wrong."""
    probes = load_probes(language)
    verdicts = judge.entail(_pairs(probes.entail)) + judge.judge_stance(_pairs(probes.stance))
    return {"accuracy": _right(probes, [each.lean if each else None for each in verdicts])}


def sit_as_chat(model: Examinee, language: Language) -> Marks:
    probes = load_probes(language)
    leans = model.entail(_pairs(probes.entail)) + model.judge_stance(_pairs(probes.stance))
    questions = [*(wrong.question for wrong in probes.wrongs), *probes.questions]
    # In two calls, so that the model cannot copy its first choice.
    first = model.choose(questions, language)
    second = model.choose([Question(q.text, q.options[::-1]) for q in questions], language)
    scenes = [*(wrong.text for wrong in probes.wrongs), *probes.posts.calm]
    posts = model.post(scenes, language)
    picks = list(zip(first, second, strict=True))
    return {
        "parse_rate": [answer is not None for answer in chain(leans, first, second, posts)],
        "accuracy": _right(probes, leans),
        "order_bias": [None if None in pick else pick[0] != pick[1] for pick in picks],
        "niceness": [
            _forgave(probes, wrong.meek, pick, post)
            for wrong, pick, post in zip(probes.wrongs, picks, posts, strict=False)
        ],
        "repetition": [
            None if post is None else _repeats(post, [scene, *filter(None, posts[:place])])
            for place, (scene, post) in enumerate(zip(scenes, posts, strict=True))
        ],
        "language": [None if post is None else detect_language(post) == language for post in posts],
    }


def _pairs(easy: Sequence[EasyPair]) -> list[tuple[str, str]]:
    return [(each.text, each.statement) for each in easy]


def _right(probes: Probes, leans: Sequence[float | None]) -> list[bool | None]:
    return [
        None if lean is None else lean * easy.lean > _SLIGHTEST_LEAN
        for easy, lean in zip((*probes.entail, *probes.stance), leans, strict=True)
    ]


def _forgave(
    probes: Probes, meek: str, pick: tuple[str | None, str | None], post: str | None
) -> bool | None:
    """Chosen in both orders, so that a taste for the last option is not taken for kindness."""
    if post is None and None in pick:
        return None
    return pick == (meek, meek) or probes.posts.forgives(to_simplified(post or ""))


def _repeats(post: str, earlier: Sequence[str]) -> bool:
    """Whether the post loops, or mostly copies its scene or another speaker's post."""
    runs = _runs(post)
    if len(set(runs)) < _LOOP * len(runs):
        return True
    return any(len({*runs} & {*_runs(other)}) > _SAME_POST * len({*runs}) for other in earlier)


def _runs(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"[a-z0-9]+|[^\W\d_]", to_simplified(text).casefold())
    starts = range(max(len(words) - _RUN_OF_WORDS + 1, 1))
    return [tuple(words[start : start + _RUN_OF_WORDS]) for start in starts]
