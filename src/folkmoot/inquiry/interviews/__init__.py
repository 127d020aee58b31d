"""Questions to one member of the cast, who knows only what they saw."""
