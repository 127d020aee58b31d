import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.casting.direction import main_sign
from folkmoot.casting.proposal import proposal_in


@pytest.mark.parametrize(
    ("question", "proposal"),
    [
        ("How will parents react to closing the school?", "closing the school"),
        ("How would people respond if fares double, and who will object?", "fares double"),
        ("If the U.S. bans the app, how will teenagers react?", "the U.S. bans the app"),
        ("Will voters support or oppose a sugar tax?", "a sugar tax"),
        ("What do commuters think about the new toll over the next two weeks?", "the new toll"),
        ("How will the rent cap be received?", "the rent cap"),
        ("Should the city ban fireworks?", "the city should ban fireworks"),
        ("We plan to close the branch. How will customers react?", "We plan to close the branch"),
        ("How will support for the merger change?", "the merger"),
        ("Will passengers trust the ferry when it returns?", "the ferry when it returns"),
        ("How will opinion on the smoking ban develop?", "the smoking ban"),
        ("What happens to opinion if the state shuts the bay?", "the state shuts the bay"),
        ("Who supports and who opposes taxing jets?", "taxing jets"),
        ("How will opinion evolve after the claim for back pay?", "the claim for back pay"),
        ("如果关闭夜市，公众会有何反应？", "关闭夜市"),
        ("居民会如何看待关闭图书馆？", "关闭图书馆"),
        ("家長對學費調漲會有什麼反應？", "學費調漲"),
        ("对于取消夜班公交，上班族会怎么看？", "取消夜班公交"),
        ("如果地铁涨价，乘客会有什么反应？", "地铁涨价"),
        ("市民会支持垃圾分类收费吗？", "垃圾分类收费"),
        ("市民是否支持延长地铁运营时间，谁会反对？", "延长地铁运营时间"),
        ("政府是否应该禁止电子烟？", "政府应禁止电子烟"),
        ("关闭夜市会引发怎样的舆论？", "关闭夜市"),
        ("公众对拆除老戏院的态度如何？", "拆除老戏院"),
        ("How will people react?", None),
        ("Will drivers accept the ban?", None),
        ("How will the public react to this decision?", None),
        ("公众会如何看待这项决定？", None),
        ("大家会有什么反应？", None),
    ],
)
def test_the_question_names_the_proposal(question, proposal):
    assert proposal_in(question) == proposal


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from([*"对會如何看待吗，？?. İß", "react to ", "if ", "Should ", "tax "]))
)
def test_any_question_gives_words_or_nothing(pieces):
    proposal = proposal_in("".join(pieces))
    assert proposal is None or any(character.isalnum() for character in proposal)


@pytest.mark.parametrize(
    ("proposal", "sign"),
    [
        ("building a new bridge", 1),
        ("a ban that prohibits hunting", -1),
        ("lifting the ban on hunting", 1),
        ("raising bus fares", -1),
        ("capping bus fares", 1),
        ("scrapping the cap on rents", 1),
        ("取消汽车限购", 1),
        ("a tax exemption for farms", 1),
        ("ending the tax exemption for farms", -1),
        ("more taxi licences", 1),
        ("taxing second homes", -1),
        ("a car-free centre", -1),
        ("法院裁定新建机场合法", 1),
        ("more charging points", 1),
        ("禁止燃放烟花", -1),
        ("解除烟花禁令", 1),
        ("捷運票價調降", 1),
        ("取消农场的免税待遇", -1),
        ("对农场免税", 1),
    ],
)
def test_each_kind_of_negative_word_flips_the_direction(proposal, sign):
    assert main_sign(proposal) == sign
