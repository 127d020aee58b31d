"""Checks on new words: they may rephrase what they were given, and add no facts of record."""

import re

from folkmoot.core.language import HAN, Language, detect_language
from folkmoot.core.numerals import COUNTING_WORDS, HAN_NUMERALS
from folkmoot.core.text import QUOTATION, fold, quoted_words

_SYNONYMS = {word: str(value) for word, value in COUNTING_WORDS.items()}
_SYNONYMS |= dict.fromkeys(("percent", "per cent", "百分之"), "%")
_NUMERAL = f"[{HAN_NUMERALS}万亿]"
# Laxer than `numerals`, which guards the report: a post may say "half" or "twice" freely.
_FIGURE = re.compile(
    rf"\d+(?:[.,]\d+)*|%|百分之|\b(?:{'|'.join(COUNTING_WORDS)}|per ?cent)\b"
    r"|\b(?:dozen|hundred|thousand|[mb]illion|trillion)(?=s?\b)"
    # A lone 一 is mostly an article, and 千万 or 万一 an idiom.
    rf"|(?!千万|万一|一一){_NUMERAL}{{2,}}|(?!一){_NUMERAL}(?=[成倍元块年月天人名家户个岁])"
    r"|(?<=\d)[万亿]"
)
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]*\w")
_SENTENCE_END = re.compile(r"[.!?](?=\s|$)|[。！？]")
_DEBRIS = re.compile(r"[{}]|```|</?\w+>|<\|")


def checked_wording(written: object, given: str, language: Language, longest: int) -> str | None:
    """`written` on one line, if it is in `language` and takes its figures and quotes from `given`.

    A grammar stops a string at `longest` characters, maybe within a word. What reaches that
    length therefore keeps only its whole sentences.
    """
    if not isinstance(written, str):
        return None
    text = " ".join(written.split())
    if len(written) >= longest:
        ends = [end.end() for end in _SENTENCE_END.finditer(text) if end.end() <= longest]
        text = text[: max(ends, default=0)]
    if whole := QUOTATION.fullmatch(text):
        text = quoted_words(whole)
    if not text.isprintable() or _DEBRIS.search(text) or not _is_in(text, given, language):
        return None
    plain, source = _plain(text), _plain(given)
    borrowed = [quoted_words(each).strip(" ,.!?。") for each in QUOTATION.finditer(plain)]
    borrowed += _ADDRESS.findall(plain)
    if all(words in source for words in borrowed) and _figures(plain) <= _figures(source):
        return text
    return None


def _is_in(text: str, given: str, language: Language) -> bool:
    if sum(character.isalpha() for character in text) < 2:
        return False
    if detect_language(text) == language:
        return True
    # A name stays as its document writes it, and may outweigh a short sentence.
    foreign = f"[{HAN}]+" if language == "en" else r"\b[A-Z][A-Za-z]*"
    own = re.sub(foreign, lambda run: "" if run[0] in given else run[0], text, flags=re.ASCII)
    return any(map(str.isalpha, own)) and detect_language(own) == language


def _plain(text: str) -> str:
    return " ".join(fold(text).split())


def _figures(plain: str) -> set[str]:
    return {_SYNONYMS.get(figure, figure).replace(",", "") for figure in _FIGURE.findall(plain)}
