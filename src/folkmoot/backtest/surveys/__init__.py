"""How segments answer a question, forecast and scored against real polls."""
