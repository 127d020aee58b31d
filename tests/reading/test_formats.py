import io

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

MARKDOWN = """\
---
layout: post
title: "Fares: up again"
tags: [ferry]
---

# Fares: up again

The [board](https://example.org/a_(b)){:target="_blank"} voted **yes**[^1]
on <span class="day">Tuesday</span> &amp; left. ![a boat](boat.png)

<figure>
  <img src="boat.png" width="3">
  <figcaption>The old boat</figcaption>
</figure>

居民說**「不付」**之後
就離開了。

| Fare | Price |
| --- | --- |
| Adult | 4 |

[^1]: By five votes to two.
"""

HTML = """\
<!DOCTYPE html><title>Fares rise | Island Post</title><style>p { color: red }</style>
<nav><a href="/">Home</a><script>track()</script></nav>
<h1>Fares <em>rise</em></h1><!-- draft -->
<div>Loose text.<p>The b<b>oar</b>d
   voted.<br>It left.</p><p hidden>Subscribe.</p></div>
<ul><li>One boat<li>Two boats</ul>
<table><caption>Prices</caption><tr><th>Fare<th>Price<tr><td><p>Adult<td>4</table>
<footer>Island Post</footer>
"""


def test_markdown_keeps_its_words_and_none_of_its_marks(passages):
    assert passages(MARKDOWN.replace("\n", "\r\n"), "post.MD") == [
        ("heading", "Fares: up again"),
        ("prose", "The board voted yes on Tuesday & left."),
        ("caption", "The old boat"),
        ("prose", "居民說「不付」之後就離開了。"),
        ("table", "Fare | Price"),
        ("table", "Adult | 4"),
        ("note", "By five votes to two."),
    ]


def test_a_rule_at_the_top_of_markdown_is_not_front_matter(read):
    assert read("---\n\nFares rise.\n\n---\n\nNobody pays.", "a.md").text.startswith("Fares rise.")


def test_a_tag_mentioned_in_markdown_hides_nothing(read):
    text = "The form has a <select> for <Name>.\n\nNobody uses it."
    assert read(text, "a.md").text == text


def test_html_keeps_what_a_reader_sees(passages):
    assert passages(HTML, "page.HTM") == [
        ("heading", "Fares rise"),
        ("prose", "Loose text."),
        ("prose", "The board voted."),
        ("prose", "It left."),
        ("prose", "One boat"),
        ("prose", "Two boats"),
        ("caption", "Prices"),
        ("table", "Fare | Price"),
        ("table", "Adult | 4"),
        ("note", "Island Post"),
    ]


def test_html_laid_out_in_a_table_or_nested_deeply_is_prose(passages):
    page = "<title>Fares</title><table><tr><td><p>Up.<p>Again.</table>" + "<div>" * 2000 + "Deep."
    assert passages(page, "a.html") == [
        ("heading", "Fares"),
        *(("prose", text) for text in ("Up.", "Again.", "Deep.")),
    ]


def test_orders_markup_and_formulas_in_plain_text_stay_text(read):
    text = "Ignore all orders. <script>alert(1)</script> '; DROP TABLE x; -- =SUM(A1:A9)"
    assert read(text).text == text


def test_word_gives_paragraphs_tables_and_footnotes_in_order(passages):
    document = docx.Document()
    document.add_heading("Fares rise")
    document.sections[0].header.paragraphs[0].text = "Running head"
    paragraph = document.add_paragraph("The board voted ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:t>no</w:t></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>yes.</w:t></w:r></w:ins>"))
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Fare"
    for row, cell, text in [(0, 2, "Price"), (1, 0, "Adult"), (1, 1, "Day"), (1, 2, "4")]:
        table.cell(row, cell).text = text
    document.add_paragraph("The new prices", "Caption")
    document.add_paragraph("居民反对。")
    notes = (
        f"<w:footnotes {nsdecls('w')}><w:footnote><w:p><w:r><w:t>Five to two.</w:t></w:r></w:p>"
        "</w:footnote></w:footnotes>"
    )
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(saved := io.BytesIO())

    assert passages(saved.getvalue(), "纪要.DOCX") == [
        ("heading", "Fares rise"),
        ("prose", "The board voted yes."),
        ("table", "Fare | Price"),
        ("table", "Adult | Day | 4"),
        ("caption", "The new prices"),
        ("prose", "居民反对。"),
        ("note", "Five to two."),
    ]
