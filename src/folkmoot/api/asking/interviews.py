"""Interview one member of a study's cast."""

from folkmoot.api.arguments import PathLike
from folkmoot.api.asking.inquiries import open_inquiry
from folkmoot.core.progress import Progress, Silent
from folkmoot.inquiry.interviews import conversation
from folkmoot.inquiry.interviews.conversation import Interview

__all__ = ["Interview", "interview"]


def interview(
    study: PathLike,
    who: str | int,
    question: str,
    *,
    arm: str | None = None,
    run: int | None = None,
    round: int | None = None,
    fresh: bool = False,
    model: str | None = None,
    max_calls: int | None = None,
    progress: Progress | None = None,
) -> Interview:
    """Ask a principal, a member of the crowd by number, or a member who stands for a segment.

    They know only what they saw in that run of that arm, in its first `round` rounds. The default
    is the end of the baseline's typical run. Asking the same person at the same moment again
    continues the conversation, unless `fresh` is set.
    """
    with open_inquiry(study, model, max_calls, progress or Silent()) as opened:
        answer = conversation.interview(
            opened.folder,
            opened.study,
            str(who),
            question,
            opened.backend,
            arm=arm,
            run=run,
            rounds=round,
            fresh=fresh,
            keep=opened.writable,
        )
        return answer.model_copy(update={"mock": opened.mock})
