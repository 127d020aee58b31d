"""The four tasks, on sentences that no head was fitted on."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def names(judge, text):
    (mentions,) = judge.find_mentions([text])
    return [(text[m.start : m.end], m.kind) for m in mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Maria Okafor’s group, the Harbor Tenants Union, met in Leeds.",
            [
                ("Maria Okafor", "person"),
                ("Harbor Tenants Union", "organization"),
                ("Leeds", "place"),
            ],
        ),
        (
            "文化部与云杉教育基金会昨天在杭州签约，秘书长郭明哲出席。",
            [
                ("文化部", "organization"),
                ("云杉教育基金会", "organization"),
                ("杭州", "place"),
                ("郭明哲", "person"),
            ],
        ),
        (
            "議員鄭麗華批評交通部漠視臺南的需求。",
            [("鄭麗華", "person"), ("交通部", "organization"), ("臺南", "place")],
        ),
        (
            "😀… Adobe发言人约翰·卡特拒绝置评。",
            [("Adobe", "organization"), ("约翰·卡特", "person")],
        ),
        (
            "Ann Lee moved to 上海 with her two children.",
            [("Ann Lee", "person"), ("上海", "place")],
        ),
        ("It rained. The shops closed early.", []),
        ("居民希望尽快得到答复。", []),
        ("", []),
    ],
)
def test_names_are_found_whole(judge, text, expected):
    assert names(judge, text) == expected


@pytest.mark.parametrize(
    ("clause", "name"),
    [
        ("and later Peter Novak spoke about the rent again, ", "Peter Novak"),
        ("随后陈志强再次谈到了房租的问题，", "陈志强"),
    ],
)
def test_a_sentence_longer_than_the_model_is_read_to_its_end(judge, clause, name):
    assert names(judge, clause * 55) == [(name, "person")] * 55


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(
        st.text(max_size=4)
        | st.sampled_from(["王小明说", "Ann Lee", "[SEP]", "\ud800", "。", "㈱ﬁ"])
    )
)
def test_mentions_of_any_text_are_in_order_and_inside_it(judge, parts):
    text = "".join(parts)
    (mentions,) = judge.find_mentions([text])
    assert all(0 <= m.start < m.end <= len(text) and 0 <= m.confidence <= 1 for m in mentions)
    assert all(one.end <= other.start for one, other in pairwise(mentions))


def test_vectors_are_close_across_languages_and_scripts(judge):
    vectors = judge.embed(["Rents rise.", "房租上涨。", "房租上漲。", "Cats sleep.", ""])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > 0.8 > 0.4 > vectors[0] @ vectors[3]
    np.testing.assert_array_equal(vectors[1], vectors[2])
    assert judge.embed([]).shape == (0, 384)


def test_the_end_of_a_long_text_counts(judge):
    opening = "The stalls sell fruit and flowers every morning. " * 45
    plain, longer = judge.embed([opening, opening + "The volcano erupted."])
    assert not np.array_equal(plain, longer)
    (verdict,) = judge.entail(
        [(opening + "Nothing else is sold. " * 12 + "The mayor resigned.", "The mayor resigned.")]
    )
    assert verdict.yes > 0.7


@pytest.mark.parametrize(
    ("claim", "favour", "against", "aside"),
    [
        (
            "The town closes its high street to cars.",
            "Residents welcomed the move and said the street will be much safer.",
            "Traders say it will ruin their businesses.",
            "The street is 600 metres long.",
        ),
        (
            "夜市遷到河濱公園。",
            "附近住戶非常贊成，說終於可以安靜睡覺了。",
            "攤商強烈抗議，擔心客人流失。",
            "說明會在星期四舉行。",
        ),
        (
            "The zoo opens at night.",
            "游客都说这个主意太好了。",
            "兽医警告，这会严重伤害动物。",
            "动物园位于城北。",
        ),
    ],
)
def test_stance_has_a_side_and_a_strength(judge, claim, favour, against, aside):
    verdicts = judge.judge_stance([(text, claim) for text in (favour, against, aside, "")])
    assert verdicts[0].lean > 0 > verdicts[1].lean
    assert all(verdict.yes + verdict.no > 0.7 for verdict in verdicts[:2])
    assert all(verdict.yes + verdict.no < 0.3 for verdict in verdicts[2:])


def test_stance_follows_the_claim_and_not_only_the_tone(judge):
    text = "Fireworks terrify animals and injure children."
    ban, allow = judge.judge_stance(
        [(text, "Fireworks should be banned."), (text, "Fireworks should be allowed.")]
    )
    assert ban.lean > 0 > allow.lean
