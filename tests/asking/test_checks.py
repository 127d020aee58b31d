"""What a model may and may not say, given the findings that it cites."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.core.numerals import numerals
from folkmoot.core.roles.analyst import Sentence
from folkmoot.report.asking import findings
from folkmoot.report.dossier import Dossier
from folkmoot.report.record import Figure, Quote, Words, plain
from folkmoot.report.writer.checks import SentenceError, checked
from folkmoot.report.writer.fidelity import reversal


class Desk:
    def __init__(self, folder):
        self.dossier = dossier = Dossier(folder)
        night = dossier.study.scenario.segments[1]
        self.findings = {
            "F1": findings.group_shares(dossier, night, "baseline"),
            "F2": findings.passage(dossier, "src-1"),
            "F3": dossier.about("decision.lead")[0],
        }
        group, lead = (
            [part.text for part in self.findings[handle].parts if isinstance(part, Figure)]
            for handle in ("F1", "F3")
        )
        self.slots = {"pro": group[0], "low": group[1], "high": group[2], "anti": group[3]}
        self.slots |= {"off": int(group[3]) - 1, "lead": lead[0], "size": lead[0][1:]}

    def check(self, handles, text):
        sentence = Sentence(text.format(**self.slots), tuple(handles.split()))
        return checked(sentence, self.findings, self.dossier)

    def fault(self, handles, text):
        try:
            self.check(handles, text)
        except SentenceError as error:
            return error.kind
        return None


@pytest.fixture(scope="module")
def desks(english, chinese, tied):
    return {"en": Desk(english), "zh": Desk(chinese), "tied": Desk(tied)}


CASES = [
    ("en", "F1", "Among Night workers, {anti}% end up against and {pro}% in favour.", None),
    ("en", "F1", "Support among Night workers runs from {low}% to {high}%.", None),
    ("en", "F1", "Most Night workers end up against the plan.", None),
    ("en", "F2", 'Ines Varga said the savings "would pay for 4 more day boats."', None),
    ("en", "F2", "The board's chair promised 4 more day boats from the savings.", None),
    ("en", "F3", "The apology beats saying nothing by {lead} points in net support.", None),
    ("en", "F3", "In net support the apology is best, and the denial is worse than silence.", None),
    ("en", "F3", "In net support, it also beats the denial.", None),
    ("en", "F9", "Night workers end up against the plan.", "citation"),
    ("en", "", "Night workers end up against the plan.", "citation"),
    ("en", "F1", "Night workers end up against the plan [doc 4].", "citation"),
    ("en", "F1", "Night workers end up against, as src-deadbeef shows.", "citation"),
    ("en", "F2", 'Ines Varga said the savings "would pay for many more boats".', "quote"),
    ("en", "F2", "Ines Varga said the savings ‘would fund more day boats’.", "quote"),
    ("en", "F2", 'Ines Varga said the savings "would pay for more boats.', "quote"),
    ("en", "F1", 'Ines Varga said the savings "would pay for 4 more day boats".', "quote"),
    ("en", "F2", 'The Coastguard said that "the savings would pay".', "quote"),
    ("en", "F1", "Among Night workers, {off}% end up against.", "number"),
    ("en", "F1", "Among Night workers, {high}% end up in favour.", "number"),
    ("en", "F2", "Among Night workers, {anti}% end up against.", "number"),
    ("en", "F1", "Among Night workers, {anti}% end up in favour.", "number"),
    ("en", "F1", "Among Day commuters, {anti}% end up against.", "number"),
    ("en", "F1", "With the denial, {anti}% of Night workers end up against.", "number"),
    ("en", "F1", "In the end {anti} Night workers are against.", "number"),
    ("en", "F1", "Among Night workers, ninety-one percent end up against.", "number"),
    ("en", "F1", "The board will cut fares by {anti}%.", "number"),
    ("en", "F1", "A third of Night workers end up against.", "number"),
    ("en", "F1", "One in ten Night workers ends up against.", "number"),
    ("en", "F1", "Night workers are twice as likely to end up against.", "number"),
    ("en", "F2", "The savings would pay for 4 million more day boats.", "number"),
    ("en", "F2", "The savings would pay for 4% more day boats.", "number"),
    ("en", "F3", "With the apology, net support moves by −{size} points.", "number"),
    ("en", "F3", "With the apology, net support falls by {size} points.", "number"),
    ("en", "F3", "In net support, the denial does better than the apology.", "verdict"),
    ("en", "F3", "In net support, the paired runs are too close to call.", "verdict"),
    ("en", "F1", "Most Night workers end up in favour.", "verdict"),
    ("en", "F2", "The savings would pay for 4 fewer day boats.", "meaning"),
    ("en", "F2", "The savings would not pay for more day boats.", "meaning"),
    ("en", "F2", "Ines Varga said the savings would pay for her bonus.", "speech"),
    ("en", "F2", "Ines Varga said: the savings would pay for luxury boats.", "speech"),
    ("en", "F2", "The Coastguard said the savings would pay for day boats.", "speech"),
    ("en", "F2", "A corrupt cousin secretly owns and runs 4 more boats.", "support"),
    ("zh", "F2", "省下的经费可以减开4班日间船。", "meaning"),
    ("zh", "F2", "林云表示，省下的经费可以发放奖金。", "speech"),
    ("zh", "F2", "林云说，省下的经费可以增开日间船。", None),
    ("en", "F1", "Penguins migrate south when winter storms arrive.", "support"),
    ("en", "F1", "<script>Night workers end up against</script>", "wording"),
    ("en", "F1", "夜班工作者最终大多不赞同这项计划。", "wording"),
    ("tied", "F3", "In net support, warm and kind are too close to call.", None),
    ("tied", "F3", "In net support, neither warm nor kind is better.", None),
    ("tied", "F3", "In net support, warm does better than saying nothing.", None),
    ("tied", "F3", "In net support, warm is the clear winner.", "verdict"),
    ("tied", "F3", "In net support, kind outperforms warm.", "verdict"),
    ("tied", "F3", "On net support, we recommend kind.", "verdict"),
    ("tied", "F3", "There is no doubt that warm is best in net support.", "verdict"),
    ("tied", "F3", "In net support, the first draft is the best.", "verdict"),
    ("zh", "F1", "夜班工作者中最终有{anti}%反对，{pro}%支持。", None),
    ("zh", "F2", "林云表示，省下的经费“可以增开4班日间船”。", None),
    ("zh", "F3", "就净支持率而言，apology比denial更好。", None),
    ("zh", "F3", "就净支持率而言，denial比apology更好。", "verdict"),
    ("zh", "F2", "林云表示，省下的经费「可以增开许多日间船」。", "quote"),
    ("zh", "F2", "林云表示，省下的经费可以增开五班日间船。", "number"),
    ("zh", "F1", "夜班工作者中最终有百分之九十一反对。", "number"),
    ("zh", "F1", "夜班工作者中最终有三成反对。", "number"),
    ("zh", "F1", "夜班工作者中最终有一半反对。", "number"),
    ("zh", "F1", "夜班工作者中最終有兩萬人反對。", "number"),
    ("zh", "F1", "夜班工作者中最终有１２３％反对。", "number"),
]


@pytest.mark.parametrize(("study", "handles", "text", "fault"), CASES)
def test_a_sentence_passes_or_has_its_fault(desks, study, handles, text, fault):
    assert desks[study].fault(handles, text) == fault


LOSS = "The company lost £400,000 on the route last year."
FARES = "It will end the 11 pm crossing from March and raise fares by 12%."
UNASKED = "Ms Nair said residents were never consulted."


@pytest.mark.parametrize(
    ("passage", "text", "word"),
    [
        (LOSS, "The route made a loss of £400,000 last year.", ""),
        (LOSS, "The company made a profit of £400,000 on the route last year.", "profit"),
        (LOSS, "The company lost $400,000 on the route last year.", "$"),
        (LOSS, "The company lost £400,000 on the route last month.", "month"),
        (FARES, "Fares will go up by 12%.", ""),
        (FARES, "It will cut fares by 12%.", "cut"),
        (FARES, "It will raise fares to 12%.", "to"),
        (FARES, "It will raise fares by 12% a month.", "month"),
        (FARES, "票价将上涨12%。", ""),
        (FARES, "票价将下调12%。", "下调"),
        (UNASKED, "Residents were not consulted.", ""),
        (UNASKED, "Ms Nair said residents were fully consulted.", "never"),
        ("Owen Blake supports the plan.", "Owen Blake opposes the plan.", "opposes"),
        ("该线路去年亏损400万元。", "该线路去年盈利400万元。", "盈利"),
        ("该线路去年亏损400万元。", "該線路去年虧損400萬美元。", "美元"),
        ("居民从未被征求意见。", "居民已被充分征求意见。", "未"),
    ],
)
def test_a_word_that_turns_the_passage_round_is_found(passage, text, word):
    assert reversal(text, [passage]) == word
    assert reversal(passage, [passage]) == ""


def test_numbers_and_quotes_become_the_parts_of_their_findings(desks):
    text = 'Ines Varga promised "4 more day boats," yet {anti}% of Night workers are against.'
    claim = desks["en"].check("F1 F2", text)
    quote, figure = (part for part in claim.parts if not isinstance(part, Words))
    assert quote == Quote(text="4 more day boats", passage="src-1")
    assert (figure.source, figure.field) == ("est-baseline.opposition.night", "mean")
    assert {"src-1", figure.source} <= set(claim.cites)
    assert plain(claim.parts).startswith("Ines Varga promised “4 more day boats”, yet")


PIECES = ["Night workers ", "end up against ", "day boats ", '"', "“", "”", "'", "%", "-", ".", ","]
PIECES += [" ", "{anti}", "4", "7", "0", "three ", "十", "½", "points ", "more "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6))
def test_whatever_passes_has_no_number_in_the_models_own_words(desks, pieces):
    text = "Night workers end up against more day boats: " + "".join(pieces)
    if desks["en"].fault("F1 F2", text) is None:
        own = [p.text for p in desks["en"].check("F1 F2", text).parts if isinstance(p, Words)]
        assert not any(character.isnumeric() for character in "".join(own))


@pytest.mark.parametrize(
    "text", ["No one is the one to blame, often.", "The story unfolds.", "十分担心，万一百姓不满"]
)
def test_words_that_only_look_like_numbers_are_left_alone(text):
    assert numerals(text) == []
