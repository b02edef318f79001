"""The manual can be followed: its first match plays, its links lead somewhere, and its commands exist."""

import re

from tests.first_match import DOCS, follow_the_page
from tests.released.freeze_commands import slash_commands

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md")), ROOT / "tests/README.md", ROOT / "benchmarks/README.md"]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


async def test_a_host_reaches_the_first_reveal_from_one_page(server):
    page = (DOCS / "first-match.md").read_text("utf-8")
    pictured = [name async for name, _ in follow_the_page(server)]
    assert pictured == re.findall(r'src="pictures/(.+?)\.png"', page)
    assert set(re.findall(r"`#(.+?)`", page)) <= server.guild.channels.keys()
    assert (await server.match()).round == 2
    assert await server.balances() == [3, 3, 3, 3]
    assert "A5 K3 M2" in server.text("announcements")
    assert len(page.split()) <= 900


def test_every_link_and_picture_leads_somewhere():
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}"


async def test_every_command_and_option_that_is_named_exists(server):
    commands = slash_commands(server.world)
    groups = {name.split()[0] for name in commands if " " in name}
    for page in PAGES:
        for typed in re.findall(r"`/([a-z][^`/]*)`", page.read_text("utf-8")):
            words = typed.split()
            if words[0] in ("data", "proc") or typed in groups:  # folders, and a group by itself
                continue
            name = " ".join(words[:2]) if words[0] in groups else words[0]
            assert name in commands, f"{page.name}: /{typed}"
            assert set(re.findall(r" ([a-z_]+):", typed)) <= commands[name].keys(), f"{page.name}: /{typed}"
