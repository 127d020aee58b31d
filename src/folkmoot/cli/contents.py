"""The commands, and the modules that define them. Listing them imports none of those."""

from typing import NamedTuple

PURPOSE = "Rehearse a decision on a simulated society, and get a cited report with intervals."


class Entry(NamedTuple):
    summary: str
    modules: str
    """Under `folkmoot.cli`, with spaces between."""


_CHAPTERS = {
    "Make a study": {
        "run": Entry("Study documents and a question; resume or retest a study.", "studies"),
        "simulate": Entry("Run a scenario.toml, or a world's init_config.json.", "studies"),
        "read": Entry("Print a document's text as Folkmoot understands it.", "commands"),
        "graph": Entry("List the entities in documents, and their relations.", "commands"),
    },
    "Question a study": {
        "cast": Entry("List its principals and segments.", "commands"),
        "interview": Entry("Ask one member of the cast.", "cast_questions"),
        "survey": Entry("Put one question to whole groups.", "cast_questions"),
        "ask": Entry("Ask the report, and get a short, cited answer.", "report_questions"),
        "write": Entry("Have a chat model add checked chapters.", "report_questions"),
        "review": Entry("Have the expert panel read it, and propose arms.", "panel_review"),
        "cite": Entry("Show what a citation stands for.", "report_questions"),
        "search": Entry("Search the evidence, or one of the runs.", "report_questions"),
        "actions": Entry("Page through a run's events, or count them.", "report_questions"),
        "verify": Entry("Check every citation, quotation and number.", "commands"),
    },
    "Test against what really happened": {
        "forecast": Entry("Forecast spread, response to messages, or a survey.", "forecasts"),
        "backtest": Entry("Score such forecasts, beside plain baselines.", "forecasts"),
        "calibrate": Entry("Fit the platforms' constants to your own cascades.", "forecasts"),
        "reproduce": Entry("Run the built-in worlds beside known results.", "reproduction"),
    },
    "Build and reason": {
        "modules": Entry("List, write, configure and check worlds and agents.", "modules"),
        "panel": Entry("Have seven experts model a hypothesis, and test it.", "panel"),
        "mind": Entry("Run, explain and check a society of mind; hold a debate.", "minds debates"),
        "social": Entry(
            "Track who knows what, and check a draft before it goes out.",
            "social social_answer social_bench social_bridge",
        ),
    },
    "Serve and set up": {
        "serve": Entry("Serve the workbench, and its REST API.", "serve"),
        "users": Entry("Say who may use the server, and within what limits.", "users"),
        "mcp": Entry("Serve Folkmoot's tools to an MCP client.", "mcp"),
        "doctor": Entry("Test whether a model is fit for a study.", "doctor"),
        "download": Entry("Copy the local models, for a machine with no network.", "commands"),
        "completion": Entry("Print the script that lets a shell complete commands.", "completion"),
    },
}
COMMANDS = {name: entry for chapter in _CHAPTERS.values() for name, entry in chapter.items()}

_CLOSING = """\
Example:
  folkmoot run notice.pdf --ask "How will residents react?" --out study

folkmoot COMMAND --help gives a command's options, and an example.
folkmoot --version gives the version."""


def overview() -> str:
    width = max(map(len, COMMANDS))
    chapters = [
        "\n".join([f"{title}:", *(f"  {n:{width}}  {e.summary}" for n, e in entries.items())])
        for title, entries in _CHAPTERS.items()
    ]
    purpose = PURPOSE.replace(", and", ",\nand")
    return "\n\n".join(["Usage: folkmoot COMMAND", purpose, *chapters, _CLOSING])


def version() -> str:
    from importlib import metadata

    return metadata.version("folkmoot")
