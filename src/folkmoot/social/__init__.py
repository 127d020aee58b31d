"""Who knows what, and what may be said to whom. It imports no model runtime and no simulator."""

from folkmoot.core.lazy import public_names

__all__, __getattr__, __dir__ = public_names(__file__, __name__)
