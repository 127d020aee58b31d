"""Turns a parser's complaint into the line that is to blame, the cause and a mend."""

import re

import yaml

from folkmoot.core.errors import InputError
from folkmoot.core.sizes import DEPTH

TOO_DEEP = f"the nesting is more than {DEPTH} levels deep. Flatten it"
WIDE_COLON = "the colon is full-width (：). Use a plain colon and a space"
_INDENT = "Line it up with the keys or items beside it"
_BARE_COLON = re.compile(r"\s*(?:- )?[^:#]+: +[^\s\"'\[{#][^#]*:(?: |$)")
_OPEN_QUOTE = re.compile(r"""\s*(?:- +)?(?:[^:#"']+: +)?(?:"(?:[^"\\]|\\.)*|'(?:[^']|'')*)$""")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def syntax_fault(error: yaml.YAMLError, file: str, text: str) -> InputError:
    if isinstance(error, yaml.MarkedYAMLError):
        line, why = _diagnosis(error, text.split("\n"))
    else:
        found = _CONTROL.search(text)
        line = text.count("\n", 0, found.start() if found else 0)
        why = "a control character is not allowed in YAML. Delete it"
    return InputError(f"{file}, line {line + 1}: {why}.")


def _diagnosis(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str]:
    problem, context = error.problem or "", error.context or ""
    at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    began = min(error.context_mark.line if error.context_mark else at, at)
    if "nesting" in problem:
        return at, TOO_DEEP
    if re.match(r"[ -]*\t", lines[at]):
        return at, "a tab is used for indentation, which YAML forbids. Use spaces"
    if "escape" in problem or "hex" in problem:
        return at, "a backslash in double quotes starts an escape. Double it, or use single quotes"
    # An unclosed quote runs on to the next one, and the parser stumbles only after that.
    quoted = [n for n in range(began, at + 1) if _OPEN_QUOTE.match(lines[n])]
    if "quoted scalar" in context or (quoted and re.search("[\"']", lines[at])):
        return (quoted or [began])[0], "a quote is opened and never closed. Add the closing quote"
    if "flow" in context:
        pair = "{ }" if "mapping" in context else "[ ]"
        return began, f"a bracket is not closed, or a comma is missing. Check each {pair}"
    for line in (began, at, max(at - 1, 0)):
        if "：" in lines[line] and ":" not in lines[line]:
            return line, WIDE_COLON
    if "simple key" in context:
        return began, "a key has no colon and space after it. Write `key: value`"
    if "mapping values" in problem and _BARE_COLON.match(lines[at]):
        return at, "the value holds a colon and a space. Put it in quotes"
    if "cannot start" in problem or "alias" in context or "anchor" in context:
        return at, "a value starts with a sign that YAML reserves. Put it in quotes"
    if error.problem_mark and lines[at][: error.problem_mark.column].rstrip().endswith(('"', "'")):
        return at, "text follows a closing quote. Put the whole value in quotes"
    if "mapping values" in problem or "block" in context or "document start" in problem:
        return at, f"the indentation does not fit the lines above ({problem}). {_INDENT}"
    return at, f"this is not valid YAML ({problem}). Check the line's punctuation"
