"""The built-in benchmark of social reasoning."""

from folkmoot.api.arguments import model_spec
from folkmoot.core.progress import Progress, Silent
from folkmoot.models.backends import open_for_once
from folkmoot.social.bench.scoring import SocialBench, score_presets
from folkmoot.social.configurations import configure
from folkmoot.social.layers.registry import names

__all__ = ["SocialBench", "social_bench"]


def social_bench(
    *presets: str, model: str | None = None, progress: Progress | None = None
) -> SocialBench:
    """Score these presets or configurations, or else every preset, other packages' too."""
    chosen = [configure(preset).name for preset in dict.fromkeys(presets or names())]
    spec, progress = model_spec(model), progress or Silent()
    with open_for_once(spec, progress, eager=False, sent="built-in test cases") as backend:
        return score_presets(chosen, backend, progress)
