"""The command that a chat host's plugin runs."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Literal

from folkmoot.cli.json_lines import requests_on_stdin
from folkmoot.cli.options import Json, Model
from folkmoot.cli.social_app import Preset, social
from folkmoot.cli.terminal import showing_progress


@social.command
def bridge(
    *,
    preset: Preset = "default",
    mode: Literal["allow", "warn", "block"] | None = None,
    context_tokens: int | None = None,
    store: Path | None = None,
    model: Model = None,
    json: Json = True,
) -> None:
    """Serve the social state to a chat host, as JSON Lines on stdin and stdout.

    Parameters
    ----------
    mode
        Overrides the preset's mode.
    context_tokens
        Overrides the preset's budget for the social context.
    store
        The SQLite file. Usually social.db in FOLKMOOT_HOME.
    """
    from folkmoot.api.social.bridge import serve_bridge

    answers = sys.stdout
    # A stray print, by a user's layer say, must not pass for an answer.
    with redirect_stdout(sys.stderr), showing_progress() as progress:
        serve_bridge(
            requests_on_stdin(),
            answers,
            preset=preset,
            mode=mode,
            context_tokens=context_tokens,
            store=store,
            model=model,
            progress=progress,
        )
