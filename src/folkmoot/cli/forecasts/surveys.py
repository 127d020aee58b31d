"""How segments answer a question."""
