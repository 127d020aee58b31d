"""Judge a user's exact words: who says them, what each sentence does, and what it draws."""

from folkmoot.casting.statements.arms import appraise_arms, needs_appraisal
from folkmoot.casting.statements.speaker import seat_speaker

__all__ = ["appraise_arms", "needs_appraisal", "seat_speaker"]
