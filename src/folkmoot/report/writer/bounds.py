"""How much the writer may ask of a model, before any retry."""

from folkmoot.core.roles.analyst import MOST_TOPICS

MOST_STEPS = 3
"""Tool calls for one chapter or answer. One of them may be an interview."""

# The outline; then for each chapter its steps, the writing, and perhaps an interview, a mend,
# and a judging of the sentences.
FEWEST_CALLS = 1 + 2 * (1 + 1)
MOST_CALLS = 1 + MOST_TOPICS * (MOST_STEPS + 4)
INPUT_TOKENS = (600, 2300)
OUTPUT_TOKENS = (40, 800)
"""Both for one call."""
