"""The application, on which each module of commands registers its own."""

from cyclopts import App, Parameter

app = App(
    name="folkmoot",
    help="Rehearse a decision on a simulated society, and get a cited report with intervals.",
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    suppress_keyboard_interrupt=False,
)
