import html
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.post import Post
from bot.text import clean, normalized, plain, quote


@given(st.text("ab1 .)*_~`[]()<>#-+\\@:/!|\u202e\n", min_size=1).filter(clean))
def test_plain_text_renders_as_typed(text):
    rendered = MarkdownIt().enable("strikethrough").render(plain(text))
    assert html.unescape(rendered).replace("\u200b", "") == f"<p>{clean(text)}</p>\n"


def test_a_long_diary_stays_a_quotation_in_every_message():
    parts = Post(text=quote("*" * 3000 + "\n✅ **Placed**\u2028# Heading")).parts()
    assert len(parts) > 2
    assert all(
        line.startswith("> \\") or line.startswith("> ✅ \\") for part in parts for line in part.text.splitlines()
    )
    assert all(len(part.text) <= 2000 for part in parts)


@given(st.sampled_from(["NFC", "NFKC", "NFKD"]), st.text("ae5 \n.é\u0301\u0316\u1100\u1161ｶ\uff9e", max_size=29))
def test_ordinary_text_is_normalized_as_a_whole(form, text):
    essay = f"{text}x" * 20
    assert normalized(form, essay) == unicodedata.normalize(form, essay)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73\u0f71", "\u0301\uff9e", "\u0301\u200b\u0316"])
def test_a_long_run_of_accents_is_sorted_in_short_pieces_and_none_is_lost(marks, monkeypatch):
    text = "e" + marks * 500
    normalize = unicodedata.normalize
    lengths = []

    def measured(form, piece):
        lengths.append(len(piece))
        return normalize(form, piece)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert normalize("NFD", clean(text)) == normalize("NFD", text.replace("\u200b", ""))
    assert max(lengths) <= 31
