"""Keys that come from content, so that equal work is recognised."""

import hashlib
import json


def content_key(*parts: object) -> str:
    """A hex digest of JSON-serialisable parts, the same on every machine."""
    canonical = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()[:32]
