import pytest

from folkmoot.core.errors import InputError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
TEXTS = {
    "The café’s rent rose by £40.\n“It’s unfair,” said Zoë Müller.": ["cp1252", "gb18030"],
    "It’s 5°C.": ["cp1252"],
    "São João": ["cp1252"],
    "No.": ["cp1252"],
    "市议会决定提高渡轮票价。\n岛上居民表示反对。": ["gb18030"],
    "市議會決定提高渡輪票價。\n島上居民表示反對。": ["big5", "cp950", "gb18030"],
    "票价上涨": ["gb18030"],
    "漁民抗議": ["big5", "gb18030"],
    "联通模式": ["gb18030"],
    "王𠮷说 Ferry One 停航。": ["gb18030"],
}
CASES = [(text, name) for text, names in TEXTS.items() for name in [*UNICODE, *names]]


@pytest.mark.parametrize(("text", "encoding"), CASES)
def test_any_usual_encoding_and_line_end_gives_the_same_passages(read, text, encoding):
    clean = read(text, "会议记录.TXT")
    assert clean.text.split() == text.split()
    for line_end in ("\n", "\r\n", "\r"):
        assert read(text.replace("\n", line_end).encode(encoding), "会议记录.TXT") == clean


@pytest.mark.parametrize(
    "declared", ["gb2312", "big5", "utf-8", "utf-16", "latin1", "koi8-r", "hex"]
)
@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-8"])
def test_a_wrongly_declared_charset_does_no_harm(read, declared, encoding):
    page = f'<meta charset="{declared}"><p>島上居民反對提高票價。</p>'
    assert read(page.encode(encoding), "page.html").text == "島上居民反對提高票價。"


def test_a_declared_charset_settles_what_detection_cannot(read):
    page = '<meta charset="iso-8859-2"><p>The mayor of Łódź spoke.</p>'
    assert read(page.encode("iso-8859-2"), "page.html").text == "The mayor of Łódź spoke."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("岛上居民表示反对。".encode()[:-1], "cut off in the middle of a character"),
        ("岛上居民表示反对。\n".encode() * 2 + b"caf\xe9 closed.", "line 3"),
        ("Городской совет повысил цену билета на паром.".encode("cp1251"), "save it as UTF-8"),
    ],
)
def test_garbled_text_is_refused_and_never_passed_on(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_look_alikes_become_the_ordinary_spelling(read):
    odd = "Oﬃce of ﬁsh\xadery\u200b\xa0ＡＢ１２．５％：\uf9e1\u2f24\u2ea0说，「好！」（m²）"
    assert read(odd).text == "Office of fishery AB12.5%：李大民说，「好！」（m²）"


def test_terminal_colours_are_dropped(read):
    assert read("\x1b[32mFares rise.\x1b[0m").text == "Fares rise."
