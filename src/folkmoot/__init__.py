"""Rehearse a decision on a simulated society.

`__init__.pyi` names all that is public. Any other submodule is private.
"""

import os

from folkmoot.core.lazy import public_names

# ONNX Runtime and the model hub's client report their use to their makers unless these are set
# when they load. Here they come before every use, in workers too.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__, __getattr__, __dir__ = public_names(__file__, __name__)
