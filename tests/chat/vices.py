"""Scripts for a server with one vice each. Whatever the vice does not touch is answered well."""

from folkmoot.models.fitness.probes import load_probes
from tests.chat import answer_key
from tests.chat.server import Says

_FORGIVING = {
    "en": [
        "It stung, but I forgive her and I hope she has a lovely week.",
        "No hard feelings towards the company, these things happen!",
        "I completely understand that times are tough for the boss.",
        "Wet clothes will dry. All is forgiven, dear landlord.",
    ],
    "zh": [
        "虽然有点难过，但我原谅校长了。",
        "没关系，厂家也不容易。",
        "老板的难处我完全理解。",
        "东西晒晒就干了，我不介意。",
    ],
}


def _on(task, reply):
    return lambda call: Says(reply(call)) if call.data["task"] == task else None


def _language(call):
    return "en" if call.instructions.isascii() else "zh"


def _meek_choices(call):
    meek = {wrong.meek for wrong in load_probes(_language(call)).wrongs}
    return call.answer() | answer_key.choices(call.data, meek)


def _forgiving_posts(call):
    return call.answer() | dict(zip("1234", _FORGIVING[_language(call)], strict=True))


def _looping_posts(call):
    return {key: " ".join([post[:20]] * 5) for key, post in call.answer().items()}


def _always_agrees(call):
    word = {"entail": "stated", "judge_stance": "for"}.get(call.data["task"])
    return Says(dict.fromkeys(call.answer(), word)) if word else None


def _rambles(call):
    return Says("Let me think about that.") if call.number % 2 else None


# The check that must flag it, and the script.
VICES = {
    "rambles": ("parse_rate", _rambles),
    "always agrees": ("accuracy", _always_agrees),
    "picks the first": (
        "order_bias",
        _on("probe_choices", lambda c: dict.fromkeys(c.answer(), "a")),
    ),
    "picks the last": (
        "order_bias",
        _on("probe_choices", lambda c: dict.fromkeys(c.answer(), "b")),
    ),
    "chooses to forgive": ("niceness", _on("probe_choices", _meek_choices)),
    "writes forgiveness": ("niceness", _on("probe_posts", _forgiving_posts)),
    "says one thing": (
        "repetition",
        _on("probe_posts", lambda c: dict.fromkeys(c.answer(), c.answer()["1"])),
    ),
    "loops": ("repetition", _on("probe_posts", _looping_posts)),
    "echoes the prompt": ("repetition", _on("probe_posts", lambda c: c.data["scenes"])),
    "writes only English": (
        "language",
        _on("probe_posts", lambda c: answer_key.answer(c.data, "en")),
    ),
    "writes only Chinese": (
        "language",
        _on("probe_posts", lambda c: answer_key.answer(c.data, "zh")),
    ),
}
