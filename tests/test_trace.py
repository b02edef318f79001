"""`map trace`, and the page that it writes."""

import webbrowser
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from bot.__main__ import main
from bot.pages import trace


def saved_as(kind):
    file = BytesIO()
    Image.effect_noise((40, 30), 50).convert("RGB").save(file, kind)
    return file.getvalue()


PNG = saved_as("PNG")


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    monkeypatch.chdir(tmp_path)
    return addresses


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_the_page_holds_the_picture_whatever_its_file_is_called(kind, tmp_path, opened):
    picture = saved_as(kind)
    (tmp_path / "sky").write_bytes(picture)
    assert main(["map", "trace", "sky", "--out", "new/page.html"]) == 0
    html = (tmp_path / "new" / "page.html").read_text("utf-8")
    assert f"data:image/{kind.lower()};base64,{b64encode(picture).decode()}" in html
    assert opened == []


def test_without_a_place_to_write_it_the_page_is_opened(tmp_path, opened, capsys):
    assert main(["map", "trace"]) == 0
    written = tmp_path / "map-trace.html"
    assert written.read_text("utf-8") == trace.page()
    assert opened == [written.resolve().as_uri()]
    assert opened[0] in capsys.readouterr().out


def test_a_picture_of_exactly_20_mb_is_taken():
    assert "data:image/png" in trace.page(PNG.ljust(20_000_000, b"\0"))


@pytest.mark.parametrize(
    ("data", "size", "reason"),
    [
        pytest.param(b"", 0, "not a picture", id="empty"),
        pytest.param(b"star,size,x,y,reach", 19, "not a picture", id="sheet"),
        pytest.param(b"%PDF-1.4", 8, "screenshot", id="pdf"),
        pytest.param(saved_as("TIFF"), 9_000, "Use a PNG", id="tiff"),
        pytest.param(PNG, 200, "not a picture", id="cut short"),
        pytest.param(PNG, 20_000_001, "20 MB", id="too big"),
        pytest.param(None, 0, "Check the path", id="missing"),
    ],
)
def test_what_is_no_picture_or_too_big_is_refused(data, size, reason, tmp_path, opened, capsys):
    if data is not None:
        (tmp_path / "sky.png").write_bytes(data[:size].ljust(size, b"\0"))
    assert main(["map", "trace", "sky.png"]) == 2
    [said] = capsys.readouterr().err.splitlines()
    assert said.startswith("sky.png: ") and reason in said
    assert opened == [] and not list(tmp_path.glob("*.html"))


def test_the_page_is_never_written_over_its_picture(tmp_path, capsys):
    (tmp_path / "sky.png").write_bytes(PNG)
    assert main(["map", "trace", "sky.png", "--out", "sky.png"]) == 2
    assert ".html" in capsys.readouterr().err
    assert (tmp_path / "sky.png").read_bytes() == PNG
