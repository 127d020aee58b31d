"""Who stands by an organisation in trouble, for the small encoders.

Outsiders who are quoted in such a story mostly complain, often by telling plainly what happened to
them. So a remark counts against the organisation until something shows that it defends it.
"""

from collections.abc import Sequence
from math import tanh

from folkmoot.casting.catalogue import Words
from folkmoot.casting.trouble import HARMS
from folkmoot.core.language import detect_language
from folkmoot.core.tasks import Judge, Verdict

_DEFENDS = Words(
    r"defend|prais|commend|applaud|stands? by|(?:still |i )trust|loyal|right thing|grateful|"
    r"(?:acted|responded|moved) (?:quickly|fast|promptly|responsibly)|keep (?:buying|using|flying)|"
    r"treated .{1,30}(?:fairly|well)|no complaints|good (?:job|company|people)|blown out of|"
    r"benefit of the doubt|辩护|称赞|点赞|肯定|力挺|(?<![不再能敢])(?:相信|信任|支持)|"
    r"厚道|感谢|可以理解|不错|靠谱|负责任的"
)
_ATTACKS = Words(
    r"accus|critici[sz]|condemn|demand|blam|slam|sue[sd]?\b|lawsuit|fine[sd]?\b|angry|furious|"
    r"unacceptable|disgrace|betray|never (?:again|trust|buy)|no longer|called for|questions to|"
    r"批评|谴责|指责|质疑|要求|起诉|索赔|罚款|处罚|愤怒|不满|失望|涉嫌|再也不"
)
_TONES = {
    "en": (
        "The speaker is satisfied and has a good opinion of them.",
        "The speaker is complaining.",
    ),
    "zh": ("说话的人很满意，对他们评价很好。", "说话的人在抱怨。"),
}
# All assumed.
_PRESUMPTION = -0.4
_WORDS, _TONE = 1.1, 0.6
_REPORTED_HARM = -0.6


def read_loyalties(judge: Judge, sayings: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, speaker), from against the organisation (-1) to with it (1).

    A text with no speaker is the story's own account, which can only tell against it.
    """
    spoken = [text for text, speaker in sayings if speaker]
    pairs = [(text, tone) for text in spoken for tone in _TONES[detect_language(text)]]
    verdicts = [verdict or Verdict(0, 0) for verdict in judge.entail(pairs)]
    tones = {
        text: content.yes - aggrieved.yes
        for text, content, aggrieved in zip(spoken, verdicts[::2], verdicts[1::2], strict=True)
    }
    return [
        tanh(_PRESUMPTION + _WORDS * _worded(text) + _TONE * tones[text])
        if speaker
        else _REPORTED_HARM * bool(HARMS.find(text))
        for text, speaker in sayings
    ]


def attacks(text: str) -> bool:
    return bool(_ATTACKS.find(text))


def _worded(text: str) -> int:
    return bool(_DEFENDS.find(text)) - attacks(text)
