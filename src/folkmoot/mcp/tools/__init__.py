"""Each tool is a class: its docstring is what a model reads, and its fields are the arguments."""

from folkmoot.mcp.tools import jobs, modules, panel, questions, social, studies
from folkmoot.mcp.tools.tool import Tool

TOOLS: dict[str, type[Tool]] = {
    tool.name: tool
    for group in (panel, studies, jobs, questions, social, modules)
    for tool in group.TOOLS
}
