"""Which of several messages draws the most response, by the appeal model of studies."""
