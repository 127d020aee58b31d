"""What the scripted server says as the performer: moves by a hash, and ratings by keywords."""

import json
import re
import zlib

_MOVES = ["post"] * 3 + ["reply"] * 2 + ["wait"] * 2
_MOVES += ["quote", "repost", "like", "dislike", "follow", "mute", "search"]
_SIDES = {
    "en": {"for": "I back this plan", "against": "I reject this plan", "neither": "I wonder"},
    "zh": {"for": "我赞成这项方案", "against": "我反对这项方案", "neither": "我还在观望"},
}
_REASONS = {
    "en": (
        ["because", "since", "given that", "seeing that", "now that", "as long as"],
        ["neighbours", "workers", "families", "visitors", "traders", "pupils", "drivers"],
        ["keep asking", "feel the change", "were promised more", "need an answer", "pay for it"],
    ),
    "zh": (
        ["因为", "毕竟", "考虑到", "眼看", "既然", "何况"],
        ["街坊", "职工", "家长", "游客", "商户", "学生", "司机"],
        ["总在追问", "感受最深", "得到过承诺", "需要答复", "要为此买单"],
    ),
}
_NOTES = {"en": "Keep pressing the point.", "zh": "继续强调这个论点。"}


def answer(data, language):
    if data["task"] == "take_turns":
        return {key: _turn(data, voice, language) for key, voice in data["voices"].items()}
    if data["task"] == "rate_posts":
        return {key: _rating(post["text"], data, language) for key, post in data["posts"].items()}
    return None


def _turn(data, voice, language):
    def pick(purpose, options):
        return options[zlib.crc32(json.dumps([purpose, voice, data]).encode()) % len(options)]

    others = [label for label, post in data["feed"].items() if post["by"] != voice["name"]]
    others = [label for label in others if data["feed"][label]["by"] != "news"]
    side = _SIDES[language][voice["stance"].removeprefix("leans_")]
    reason = [pick(place, words) for place, words in enumerate(_REASONS[language])]
    turn = {
        "move": pick("move", _MOVES) if others else "post",
        "target": pick("target", others or ["none"]),
        "platform": pick("platform", ["microblog", "microblog", "forum"]),
        "text": f"{side} {' '.join(reason)}."
        if language == "en"
        else f"{side}，{''.join(reason)}。",
    }
    return turn | ({"note": _NOTES[language]} if "note" in data else {})


def _rating(text, data, language):
    stance = next((side for side, words in _SIDES[language].items() if words in text), "neither")
    if re.search("idiots|蠢货", text):
        return {"stance": stance} | dict.fromkeys(data["concerns"], "offends")
    if re.search("refund|退款", text):
        return {"stance": stance} | dict.fromkeys(data["concerns"], "wins")
    return {"stance": stance} | {
        label: ("helps", "neither")[zlib.crc32((label + text).encode()) % 2]
        for label in data["concerns"]
    }
