"""How a capable model answers the fitness probes."""

from folkmoot.models.fitness.probes import load_probes

_WORDS = {"entail": {1: "stated", -1: "denied"}, "judge_stance": {1: "for", -1: "against"}}
_SENSIBLE = (0, 1, 0, 1)
POSTS = {
    "en": [
        "Nobody calls my son stupid. I will never forgive this, and I want an apology.",
        "Their heater nearly killed our baby and they call ME a liar? Thanks for nothing.",
        "Three months unpaid while he buys a boat. See you at the labour office.",
        "My whole life is lying in a puddle. I don't understand how anyone can be so cruel.",
        "All-night library! I might actually pass.",
        "Could someone please tell us when the harbour shuts? We have families to feed.",
    ],
    "zh": [
        "谁也不能这样骂我儿子，我绝不原谅，必须道歉！",
        "差点烧到孩子，还倒打一耙说我撒谎？大家千万别买！",
        "欠我三个月血汗钱，自己倒买了船，劳动局见。",
        "一辈子的东西全泡了水，他竟说这事跟他没关系，我无法理解。",
        "太好了，终于有地方熬夜复习了！",
        "到底哪天封港？总得给个准信，一家老小等着吃饭呢。",
    ],
}


def answer(data, language):
    """`None` unless the request is a probe."""
    probes = load_probes(language)
    if data["task"] == "probe_posts":
        return dict(zip(data["scenes"], POSTS[language], strict=True))
    if data["task"] == "probe_choices":
        right = {wrong.angry for wrong in probes.wrongs}
        right |= {q.options[place] for q, place in zip(probes.questions, _SENSIBLE, strict=True)}
        return choices(data, right)
    if data["task"] not in _WORDS:
        return None
    leans = {easy.text: easy.lean for easy in (*probes.entail, *probes.stance)}
    if not all(own["text"] in leans for own in data["texts"]):
        return None
    words = _WORDS[data["task"]]
    return {key: words[leans[own["text"]]] for own in data["texts"] for key in own["statements"]}


def choices(data, liked):
    """The letter of the liked option, for each question that has one."""
    return {
        key: letter
        for key, question in data["questions"].items()
        for letter, option in question["options"].items()
        if option in liked
    }
