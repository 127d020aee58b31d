"""Questions to a study that exists. None of them changes a result."""
