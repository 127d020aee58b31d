"""The parts of a report, each a function from a draft to blocks."""
