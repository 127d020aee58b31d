import pytest

from folkmoot.evidence.speech import is_subject, own_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"Nobody called me back," she said.', "Nobody called me back"),
        ('"Well," he said, "we were never asked."', "we were never asked."),
        ("Ito said: “We will appeal. It is wrong.", "We will appeal. It is wrong."),
        ("林云說：「我們從來沒有被徵詢過。」", "我們從來沒有被徵詢過。"),
        ('林云说："我们从来没有被征询过。"', "我们从来没有被征询过。"),
        ('It is over," said Ito, who chairs the board.', ""),
        ('Ito backed the "Safer Streets" plan on Monday.', ""),
        ("Ito said that nobody had called.", ""),
    ],
)
def test_a_speakers_own_words_are_told_from_the_reporters(text, words):
    assert own_words(text) == words


@pytest.mark.parametrize(
    ("text", "speaks"),
    [
        ("Its director, Ann Lee, said Acme had been too slow.", False),
        ("Ann Lee, a lawyer, argued Acme knowingly ignored the fault.", False),
        ("Ann Lee, a nurse, says Acme must pay.", False),
        ("The seats are safe, said Acme.", True),
        ("The seats are safe, said Acme on Monday.", True),
        ("The seats are safe, said Acme, which has sold millions.", True),
    ],
)
def test_a_name_after_said_speaks_only_if_it_has_no_verb_of_its_own(text, speaks):
    start = text.index("Acme")
    assert is_subject(text, start, start + 4) == speaks
