import gc

import pytest

from folkmoot import InputError, Mind, Situation, Society, by_meaning
from folkmoot.parts import Agent

ALONE = Society(agents=[Agent(id="ear", activates_when="a bell rings")])


def test_an_unknown_model_is_refused_before_any_tick():
    with pytest.raises(InputError, match="nonsense"), by_meaning("nonsense"):
        pass


def test_a_run_goes_on_from_where_the_mind_stands():
    mind = Mind(ALONE)
    assert mind.step(Situation(events="a bell rings")).winner == "ear"
    assert [tick.tick for tick in mind.run(2).ticks] == [2, 3]


def test_a_call_that_could_do_nothing_is_refused():
    with pytest.raises(InputError, match="Give 0 or more"):
        Mind(ALONE).run(-1)
    with pytest.raises(InputError, match="Step the mind"):
        Mind(ALONE).remember("won")


def test_a_step_leaves_the_garbage_collector_as_it_was():
    mind = Mind(ALONE)
    mind.step()
    assert gc.isenabled()
    gc.disable()
    try:
        mind.step()
        assert not gc.isenabled()
    finally:
        gc.enable()
