"""The terms of a remedy count, whichever back end names it."""

import pytest

from tests.statements.cases import appraisals, crisis, local, mock, with_arms, worth
from tests.statements.test_arms import by_chat


@pytest.mark.parametrize(
    "offers",
    [
        (
            "Buyers will get a refund.",
            "Buyers will get a refund with proof of purchase.",
            "Buyers will get a voucher with proof of purchase.",
            "Good morning.",
        ),
        (
            "我们将为买家退款。",
            "买家可凭发票退款。",
            "買家可憑發票領取折價券作為補償。",
            "各位早上好。",
        ),
    ],
    ids=["english", "chinese"],
)
def test_each_condition_takes_something_off_but_an_offer_still_beats_none(offers):
    full, on_proof, voucher, nothing = judged = appraisals(local(), *offers)
    assert worth(full) > worth(on_proof) > worth(voucher) > worth(nothing)
    assert worth(voucher) < worth(full) / 2
    assert voucher.sentences[0].reads_as == ("offers a remedy", "but not in money", "on proof")
    assert [len(each.objections) for each in judged] == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("We will refund half of the price.", "but only in part"),
        ("We may refund some buyers.", "but with no promise"),
        ("We will refund you. Claims must be made within 14 days.", "for a limited time"),
        ("Refunds are only for customers who registered.", "not for everyone"),
        ("我们将退款。运费由消费者支付。", "at a cost to the claimant"),
        ("签署保密协议后即可获得赔偿。", "in return for a waiver"),
    ],
)
def test_a_term_is_shown_at_the_remedy_that_it_lessens(text, term):
    lessened, plain = appraisals(mock(), text, "We will refund you.")
    assert lessened.sentences[0].reads_as == ("offers a remedy", term)
    assert lessened.appeal["redress"] < plain.appeal["redress"]


@pytest.mark.parametrize(
    "text",
    [
        "We will refund you. No proof of purchase is needed.",
        "We will refund you. Proof of purchase is not needed.",
        "We will refund you within 5 days.",
        "Choose a refund or a voucher.",
        "We will refund you. You will also get a voucher.",
        "无需提供发票即可退款。",
        "全额退款，另赠一张优惠券。",
    ],
)
def test_a_term_that_is_waived_or_an_extra_takes_nothing_off(text):
    (appraisal,) = appraisals(mock(), text)
    assert appraisal.sentences[0].reads_as == ("offers a remedy",)
    assert not appraisal.objections


def test_a_chat_models_remedy_is_weighed_by_its_terms_too(monkeypatch):
    def appeal(text):
        said = {"does": ["remedy"], "reassures": ["redress"]}
        arm, _ = by_chat(monkeypatch, with_arms(crisis(), text), **said)
        return arm.appraisal.appeal["redress"]

    assert (
        0 < appeal("Buyers get a voucher with proof of purchase.") < appeal("Buyers get cash.") / 2
    )


def test_to_sue_a_supplier_is_not_to_attack_a_critic():
    texts = (f"We will take legal action against {whom}." for whom in ("our supplier", "bloggers"))
    supplier, critics = (each.sentences[0].reads_as for each in appraisals(mock(), *texts))
    assert (supplier, critics) == (("shifts the blame",), ("attacks its critics",))
