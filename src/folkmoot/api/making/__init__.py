"""Making a study: what was ordered, its casting and revision, its runs, and what it would cost."""
