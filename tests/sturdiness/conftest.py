import subprocess

import pytest

from tests.needs import missing, program


@pytest.fixture(scope="session")
def apart():
    """The start of a command that has mounts and a network of its own, with no route out."""
    command = [program("unshare"), "--user", "--map-root-user", "--mount", "--net"]
    if subprocess.run([*command, "true"], capture_output=True, check=False).returncode:
        missing("this user may not make namespaces")
    return command
