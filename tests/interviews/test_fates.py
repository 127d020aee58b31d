"""Keeping a thing is the opposite of ending it, whichever of the two the proposal does."""

import pytest

from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.respondents.fates import side_by_fate

ENDING, CANCELLING = "ending the late boat", "取消夜班车"


@pytest.mark.parametrize(
    ("proposal", "question", "side"),
    [
        (ENDING, "Should the 11 pm crossing continue?", -1),
        (ENDING, "Should the night ferry stop running?", 1),
        (ENDING, "Should the ferry be saved from closure?", -1),
        (ENDING, "Should the boat be kept rather than scrapped?", -1),
        (ENDING, "Should the cuts continue?", 1),
        (ENDING, "Should the cancellation be reversed?", -1),
        ("ending the meals scheme to cut costs", "Should the scheme continue?", -1),
        ("removing the bus stop", "Should the bus stop be kept?", -1),
        ("restoring the night ferry", "Should the late boat keep running?", 1),
        ("restoring the night ferry", "Should the late boat be axed?", -1),
        ("lifting the ban on scooters", "Should the ban continue?", -1),
        (CANCELLING, "深夜线路应该继续运行吗？", -1),
        (CANCELLING, "應該恢復夜間公交嗎？", -1),
        (CANCELLING, "应该撤销停运吗？", -1),
        ("恢复夜间渡轮", "深夜航线应该保留吗？", 1),
        ("恢复夜间渡轮", "深夜航线应该关闭吗？", -1),
        # The signs disagree.
        ("banning scooters", "Should the crackdown continue?", 0),
        ("scrapping the congestion charge", "Should driving stay free?", 0),
        # These keep or end no thing.
        (ENDING, "Should the plan continue?", None),
        (ENDING, "Would you keep using the ferry?", None),
        (CANCELLING, "你还会继续乘坐公交吗？", None),
    ],
)
def test_a_question_is_set_against_what_the_proposal_does(proposal, question, side):
    assert side_by_fate(plain(question), proposal) == side
