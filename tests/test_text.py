import html

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.post import Post
from bot.text import clean, plain, quote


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
