import pytest

from folkmoot.evidence.speech import own_words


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
