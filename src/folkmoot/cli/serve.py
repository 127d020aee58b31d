"""The command that starts the workbench."""

from typing import Annotated

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Model
from folkmoot.cli.terminal import complain
from folkmoot.core.progress import Silent


class _Notes(Silent):
    def note(self, message: str) -> None:
        complain(message)


@app.command(sort_key=39)
def serve(
    *,
    port: int = 8001,
    host: str = "127.0.0.1",
    model: Model = None,
    workspace: str | None = None,
    allow_host: list[str] | None = None,
    allow_origin: list[str] | None = None,
    upload_megabytes: int = 50,
    requests_per_minute: int = 12_000,
    failed_sign_ins: int = 30,
    json: Annotated[bool, Parameter(show=False)] = False,
) -> None:
    """Serve the workbench, and its REST API. FOLKMOOT_TOKEN sets the first user's token.

    Args:
        port: With 0, any free one.
        host: The address to listen on.
        workspace: The one folder whose custom modules an administrator may scan.
        allow_host: Another name by which the server is reached; as often as needed.
        allow_origin: Another site whose pages may call the API; as often as needed.
        upload_megabytes: The most that one request may upload.
        requests_per_minute: The most that one user may send.
        failed_sign_ins: The most wrong tokens in a minute from one address.
    """
    folkmoot.serve(
        host=host,
        port=port,
        model=model,
        workspace=workspace,
        allow_hosts=allow_host or (),
        allow_origins=allow_origin or (),
        upload_megabytes=upload_megabytes,
        requests_per_minute=requests_per_minute,
        failed_sign_ins=failed_sign_ins,
        progress=_Notes(),
    )
