from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.worlds.platforms.scenario import Arm, Scenario
from folkmoot.worlds.platforms.scenario_edits import rewrite
from folkmoot.worlds.platforms.scenario_file import adjust, dump_scenario, parse_scenario
from tests.platforms.strategies import scenarios

BY_HAND = '''# My study.
question = """Will they
[[like]] it? # Or not."""
proposal = 'it'
size.crowd = 60  # Small.
concerns = [{ id = "time", name = "Time", want = "More", fear = "Less" }]

[[segments]]   # The first.
name  = "Workers"
share = 1      # Everyone, for now.
[segments.concerns]
time = 1

[[narratives]]
name = "Free day"
text = "A # in a text."  # As quoted.
stance = 0.8

# Added later.
[[segments]]
name = "Pupils"
share = 2
# The end.
'''


def changed(scenario, section, position, **values):
    tables = list(getattr(scenario, section))
    tables[position] = tables[position].model_copy(update=values)
    return scenario.model_copy(update={section: tuple(tables)})


def test_only_the_changed_values_are_written():
    scenario = changed(parse_scenario(BY_HAND), "segments", 0, share=3.5)
    scenario = changed(scenario, "segments", 1, leaning=0.5)
    scenario = changed(scenario, "narratives", 0, text="New.")
    assert rewrite(BY_HAND, scenario) == (
        BY_HAND.replace("share = 1 ", "share = 3.5 ")
        .replace("share = 2\n", "share = 2\nleaning = 0.5\n")
        .replace("A # in a text.", "New.")
    )


def test_tables_in_any_of_tomls_spellings_can_change():
    scenario = adjust(parse_scenario(BY_HAND), {"repeats": 7}, {"activity": 0.1})
    scenario = changed(scenario, "concerns", 0, fear="None")
    scenario = changed(scenario, "segments", 0, concerns={"time": 0.5})
    scenario = scenario.model_copy(update={"arms": (Arm(name="a", text="Hello."),)})
    text = rewrite(BY_HAND, scenario)
    assert parse_scenario(text) == scenario
    assert all(comment in text for comment in ("# My study.", "# The first.", "# Added later."))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(scenarios(), scenarios(), st.booleans())
def test_any_file_can_be_rewritten_as_any_scenario(before, after: Scenario, by_hand):
    text = BY_HAND if by_hand else dump_scenario(before)
    assert parse_scenario(rewrite(text, after)) == after
    assert rewrite(text, parse_scenario(text)) == text
