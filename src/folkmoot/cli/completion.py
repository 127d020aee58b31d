"""The command that teaches a shell the others."""

from typing import Literal

from folkmoot.cli.app import app, load
from folkmoot.cli.options import Json, Unused
from folkmoot.cli.terminal import show_json


@app.command(sort_key=50)
def completion(
    shell: Literal["bash", "zsh", "fish"], /, *, model: Unused = None, json: Json = False
) -> None:
    """Print the script that lets a shell complete commands, options and their choices.

    Save it as below, then open a new shell. Save it again after an upgrade.

    bash: ~/.local/share/bash-completion/completions/folkmoot
    zsh:  _cyclopts_folkmoot, by just that name, in a folder of $fpath
    fish: ~/.config/fish/completions/folkmoot.fish

    Args:
        shell: The shell that will read it.
    """
    script = load().generate_completion(shell=shell)
    if json:
        show_json({"shell": shell, "script": script})
    else:
        print(script)
