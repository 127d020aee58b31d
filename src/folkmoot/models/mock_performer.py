"""A scripted performer for trying live voices. Its posts say that they are mock."""

from collections.abc import Sequence

from folkmoot.core.roles.performer import (
    UNAIMED,
    WORDED,
    Move,
    Persona,
    Public,
    Rating,
    Scene,
    Turn,
    Words,
)
from folkmoot.core.tasks import Judge

_MOVES: tuple[Move, ...] = ("post", "reply", "like", "repost", "wait")
_OPENINGS = {
    "en": ("[mock] I oppose this: ", "[mock] I support this: "),
    "zh": ("【模拟脚本】我反对：", "【模拟脚本】我支持："),
}


class MockPerformer:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge

    def take_turns(self, scenes: Sequence[Scene]) -> dict[str, Turn]:
        return {
            voice.id: _turn(scene, voice, scene.sample + place)
            for scene in scenes
            for place, voice in enumerate(scene.voices)
        }

    def rate_posts(self, posts: Sequence[Words], public: Public) -> dict[Words, Rating]:
        """A post is taken to land a little with everybody."""
        verdicts = self._judge.judge_stance([(post.text, public.proposal) for post in posts])
        appeal = {concern: 0.2 for concern, *_ in public.concerns}
        pairs = zip(posts, verdicts, strict=True)
        return {post: Rating(verdict.lean, appeal) for post, verdict in pairs if verdict}


def _turn(scene: Scene, voice: Persona, draw: int) -> Turn:
    target = next((post for post in scene.feed if post.principal != voice.id), None)
    move = _MOVES[draw % len(_MOVES)] if target else "post"
    point = (scene.secrets and next(iter(scene.secrets.points), "")) or scene.proposal
    text = _OPENINGS[scene.language][voice.stance > 0] + point if move in WORDED else ""
    return Turn(move, "microblog", None if move in UNAIMED else target, text)
