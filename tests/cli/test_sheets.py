"""Sheets as hosts keep them: each gives the result of its plain form, and says what it passed over."""

import datetime
import io
import json
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from bot.__main__ import main
from bot.game import Refusal
from bot.games.stars.sheets.map_file import read_map, read_map_with_warnings, read_settings
from bot.text import spreadsheet
from tests.cli import costly
from tests.server import CASES

LOG = "Round,Player,Bids\n1,Ada,A4 B5\n1,Bo,B3 C5\n2,Ada,H5\n2,Bo,B3 E5"
TOTALS = "Player,A,B,C,H\nAda,5,2,,4\nBo,1,,3,2"
LINKS_ONCE = "star,size,x,y,reach\nA,2,0,0,B C\nB,1,90,10,C\nC,5,40,70,"


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, *options):
        path = tmp_path / "sheet"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return main(["score", str(path), "--json", *options]), *capsys.readouterr()

    return run


@pytest.fixture
def score(run):
    def score(data, *options):
        code, out, err = run(data, *options)
        assert code == 0, err
        result = json.loads(out)
        warnings = result.pop("warnings", [])
        assert err.splitlines() == [f"Warning: {warning}" for warning in warnings]
        return result, "\n".join(warnings)

    return score


def workbook(text, *, merged=(), struck=(), tabs=(), cells=None, hidden_row=None):
    book = openpyxl.Workbook()
    sheet = book.active
    for line in text.splitlines():
        sheet.append([cell or None for cell in line.split(",")])
    for place, value in (cells or {}).items():
        sheet[place] = value
    for area in merged:
        sheet.merge_cells(area)
    for place in struck:
        sheet[place].font = Font(strike=True)
    if hidden_row:
        sheet.row_dimensions[hidden_row].hidden = True
    for other in tabs:
        tab = book.create_sheet("Other", 0)
        for line in other.splitlines():
            tab.append(line.split(","))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_empty_text_saved(data):
    """As a spreadsheet saves a formula that gives "", which openpyxl can't."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"><f>", b' t="str"><f>'))
    return file.getvalue()


def with_column(text, *cells):
    return "\n".join(f"{line},{cell}" for line, cell in zip(text.splitlines(), cells, strict=True))


def as_one_cell(row):
    return '"' + row.replace('"', '""') + '"'


def as_shared(run):
    """The log, with its last slip in the table of strings, where Excel keeps all text."""
    row = '<row><c><v>2</v></c><c t="str"><v>Bo</v></c><c t="s"><v>1</v></c></row>'
    return costly.xlsx(row, table=LOG.rpartition("\n")[0], strings=f"<si/><si>{run}</si>")


BESIDE_A_LOG = [
    "Star,Size\nA,2\nB,1",
    "Star,Size,X,Y\nA,2,0,0\nB,1,5,9",
    "Star,Size,Owner,Highest bid\nA,2,Ada,4\nB,1,Bo,6",
    "Round,Opens,Closes\n1,Monday 9pm,2025-03-04\n2,Tuesday 9pm,2025-03-05",
    "Player,Round 1,Round 2\nAda,110,100\nBo,110,100",
]
PARTLY_STRUCK = CellRichText("H5 ", TextBlock(InlineFont(strike=True), "K2"))
LOGS = {
    "plain": (LOG, ""),
    "a round in each column": ("Player,Round 1,R2\nAda,A4 B5,H5\nBo,B3 C5,B3 E5", ""),
    "rounds to come": (",Round 1,Round 2,Round 3\nAda,A4 B5,H5,\nBo,B3 C5,B3 E5,\nTotal,17,13,0", '"Round 3"'),
    "rounds under one heading": ("Player,Round,\n,1,2\nAda,A4 B5,H5\nBo,B3 C5,B3 E5", ""),
    "a player in each column": ("Round,Ada,Bo,Total\n1,A4 B5,B3 C5,17\n2,H5,B3 E5,13", '"Total"'),
    "a bid on each row": (
        "Round,Name,Star,Sparks\n1,Ada,A,4\n1,Ada,b,5\n1,Bo,B,3\n1,Bo,C,5\n2,Ada,H,5\n2,Bo,B,3\n2,Bo,E,5\n2,Bo,K,0",
        "",
    ),
    "two bids on each row": (
        "Round,Player,Star 1,Bid 1,Star 2,Bid 2\n1,Ada,A,4,B,5\n1,Bo,B,3,C,5\n2,Ada,H,5,,\n2,Bo,B,3,E,5",
        "",
    ),
    "a star in each column": ("Round,Player,A,B,C,E,H\n1,Ada,4,5\n1,Bo,,3,5\n2,Ada,,,,,5\n2,Bo,0,3,,5", ""),
    "a form": (
        with_column(LOG.replace("Round,Player,Bids", "Which round?,Your name,Your bids"), "Mail", *["a9@b.org"] * 4),
        '"Mail"',
    ),
    "a form with accounts": (with_column(LOG, "Name,ID", *["Ann Lee,7"] * 4), '"Name"'),
    "copied from a chat": (f"```csv\n{LOG}\n```", ""),
    "a star beside whole slips": (with_column(f"{LOG}\n2,Bo,", "Star", *"ABHEK"), '"Star"'),
    "a slip over several rows": (
        "Round,Player,Star,Bid\n1,Ada,A,4\n,,B,5\n,Bo,B,3\n,,C,5\n2,Ada,H,5\n,Bo,B,3\n,,E,5",
        "The name is empty",
    ),
    "a title": (f"Round,2,of the final\n{LOG}", "of the final"),
    "a note of a purchase": (with_column(LOG, "Notes", "late", "", "bought?", ""), '"bought?"'),
    "a row of totals": (f"{LOG}\nTotal,,30\n2,Total:,13", "Row 6"),
    "a row that sums the slips": (f"{LOG}\n1,Sum,A4 B8 C5\n2,Sum,H5 B3 E5", '"Sum"'),
    "rounds written once": (LOG.replace("1,Bo", ",Bo").replace("2,Bo", ",Bo"), "Rows 3 and 5"),
    "merged rounds": (workbook(LOG, merged=["A2:A3", "A4:A5"]), ""),
    "merged names": (
        workbook("Player,Round,Bids\nAda,1,A4 B5\n,2,H5\nBo,1,B3 C5\n,2,B3 E5", merged=["A2:A3", "A4:A5"]),
        "",
    ),
    "a merged heading": (
        workbook(LOG.replace(" ", ","), merged=["C1:D1"]),
        "",
    ),
    "a roster and a map": (workbook(LOG, tabs=["Name,Team\nAda,Red\nBo,Blue", LINKS_ONCE]), '"Other"'),
    **{tab.splitlines()[0]: (workbook(LOG, tabs=[tab]), '"Other"') for tab in BESIDE_A_LOG},
    "the 31st tab": (costly.xlsx(table=LOG, tabs=30), ""),
    "row 6,000": (workbook(LOG.replace("\n2,Bo", "\n" * 5996 + "2,Bo")), ""),
    "each row as one cell": ("\r\n".join(as_one_cell(row) + ";" for row in LOG.splitlines()), ""),
    "one row as one cell": (LOG.replace("2,Bo,B3 E5", as_one_cell('2,Bo,"B3, E5"')), ""),
    "a quoted title": (f'"Player, round, bids"\n{LOG}', "above the header"),
    "a shared string": (as_shared("<t>B3_x000D_\nE5</t><rPh><t>K1</t></rPh>"), ""),
    "a shared string, partly struck": (as_shared("<r><t>B3 E5</t></r><r><rPr><strike/></rPr><t>K2</t></r>"), '"K2"'),
    "a struck row": (workbook(f"{LOG}\n3,Cy,B5", struck=["A6", "B6", "C6"]), 'Row 6: I left out "3, Cy, B5"'),
    "a struck slip": (workbook(f"{LOG}\n2,Ada,B5", struck=["C6"]), '"B5"'),
    "a struck bid": (workbook(LOG, cells={"C4": PARTLY_STRUCK}), '"K2"'),
    "a hidden row": (workbook(LOG, hidden_row=3), "Row 3"),
    "empty text": (with_empty_text_saved(workbook(LOG, cells={"C6": '=""'})), ""),
}
ALL_TOTALS = {
    "labels": (f"{TOTALS}\nTotal bids:,6,2,3,6\nHighest bid,5,2,3,4\nSize,2,1,5,5", '"Highest bid"'),
    "labels that are names too": (f"{TOTALS}\nMax,5,2,3,4\nOwner,Ada,Ada,Bo,Ada", '"Max"'),
    "an unknown word for the sum": (f"{TOTALS}\nYhteensä,6,2,3,6", '"Yhteensä"'),
    "down the side": ("Star,Slots,Ada,Bo,Total bid\nA,2,5,1,6\nB,1,2,,2\nC,5,,3,3\nH,5,4,2,6", '"Slots"'),
    "a heading over the header": (f",Stars,,,,Notes\n{TOTALS}", ""),
    "labels over stale figures": (f"{TOTALS}\nSize,9,9,9,9\nMax bid,7,7,7,7", '"Size"'),
    "a column of sums": (with_column(TOTALS, "Total spent", 11, 6), '"Total spent"'),
    "a merged heading": (workbook(TOTALS.replace("Player", "Player,Stars\n"), merged=["A1:A2", "B1:E1"]), ""),
}


@pytest.mark.parametrize(
    ("plain", "sheet", "warning"),
    [
        *(pytest.param(LOG, *case, id=f"log: {name}") for name, case in LOGS.items()),
        *(pytest.param(TOTALS, *case, id=f"totals: {name}") for name, case in ALL_TOTALS.items()),
    ],
)
def test_a_sheet_gives_the_result_of_its_plain_form(score, plain, sheet, warning):
    result, warnings = score(sheet)
    assert result == score(plain)[0]
    assert warning in warnings
    assert bool(warnings) == bool(warning)


@pytest.mark.parametrize(("title", "yes", "no"), [("Extra sparks?", "TRUE", "FALSE"), ("Bought", "✓", "")])
def test_a_tick_is_a_purchase(score, title, yes, no):
    result, warnings = score(with_column(f"{LOG}\n3,Ada,K5\n3,Ada,L5", title, no, no, no, no, yes, yes))
    assert result == score(f"{LOG}\n3,Ada,K5 L5 buy")[0]
    assert title in warnings


@pytest.mark.parametrize(
    ("sheet", "name", "warning"),
    [
        (f"{LOG}\n3,Ada,A1\n3,Cy,A1", "Cy", "only 1 round"),
        (f"{LOG}\n2,Adah,A1", "Adah", '"Ada" and "Adah"'),
        (f"{LOG}\n2,Aad,A1", "Aad", '"Aad" and "Ada"'),
        (f"{LOG}\n1,Cyril,A1\n2,Cyril again,A1", "Cyril again", '"Cyril" and "Cyril again"'),
        ("Player,A,B\nAda,5,\nBo,1,3\nMax,5,3", "Max", "the highest of the others"),
        (f"{LOG}\n2,Total,A1", "Total", "looks like a label"),
        (f"{LOG}\n1,Cy,\n2,Cy,pass", "Cy", "never bids"),
        (f"{LOG}\n2,Ada,K1\n2,Ada,K1", "Ada", "Rows 6 and 7"),
        (f"{TOTALS}\nNot final", "Not final", "only empty cells"),
        ("Player,A,B\nAda,1,1\nBo,2,2\nCy,3,3", "Cy", "the sum of the others"),
        (LOG.replace("Ada", "Zoë").encode("cp1252"), "Zoë", "encoding is a guess"),
        (LOG.replace("Ada", "Ада").encode("cp1251"), "Àäà", "encoding is a guess"),
    ],
)
def test_a_doubtful_player_is_not_seated_in_silence(score, sheet, name, warning):
    result, warnings = score(sheet)
    assert name in result["players"]
    assert warning in warnings


@pytest.mark.parametrize("names", [("Max", "Min"), ("Player 1", "Player 2"), ("Top Player", "All Star"), ("R2", "R3")])
@pytest.mark.parametrize("sheet", [LOG, TOTALS, ",Ada,Bo\nA,5,1\nB,2,3"])
def test_ordinary_players_draw_no_warning(score, sheet, names):
    result, warnings = score(sheet.replace("Ada", names[0]).replace("Bo", names[1]))
    assert (set(result["players"]), warnings) == (set(names), "")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (f"{LOG}\n3,Ada,all on A", '"all on A"'),
        (f"{LOG}\n0,Ada,A1", '"0"'),
        (f"{LOG}\n2,,A1", '"2, A1"'),
        ("Round,Player,Bids,More?\n1,Ada,A1,no\n3,Bo,A1,yes", '"yes" under "More?"'),
        pytest.param(workbook(LOG, struck=["B3"]), '"Bo" is struck through, but "B3 C5" is not', id="half struck"),
        pytest.param(workbook(LOG, cells={"C30000": "A1"}), "25000 rows", id="a far row"),
        pytest.param(workbook(LOG, cells={"XFD2": "A1"}), "100 columns", id="a far column"),
        pytest.param(workbook(TOTALS, cells={"B2": datetime.date(2025, 1, 2)}), '"2025-01-02', id="a date"),
        pytest.param(workbook("", cells={"A1": "Round,Player,Bids"}), "Text to Columns", id="one column"),
        pytest.param(workbook(LOG, tabs=["Star,Size,Ada,Bo\nA,2,1,\nB,1,,"]), '"Other" and', id="totals down"),
        pytest.param(workbook(LOG, tabs=["Round,Ada,Bo\n1,A4,B3"]), '"Other" and', id="players across"),
        pytest.param(workbook(LOG, tabs=["Player,R1\nAda,A4\nBo,B3"]), '"Other" and', id="rounds across"),
        pytest.param(workbook(LOG, tabs=[TOTALS]), '"Other" and "Sheet"', id="two tabs"),
    ],
)
def test_a_refusal_quotes_the_cell(run, sheet, message):
    code, _, err = run(sheet)
    assert code == 2
    assert message in err


def test_a_long_number_is_exported_as_text_and_read_back(score):
    account = 1234567890123456789
    assert spreadsheet([[account, str(account), -5, 99_999_999_999]]) == (
        "\ufeff'1234567890123456789,'1234567890123456789,-5,99999999999\r\n"
    )
    names = {str(account), f"'{account}"}
    assert set(score(spreadsheet([["Player", "A"], *([name, 1] for name in names)]))[0]["players"]) == names


def test_a_refusal_is_in_our_own_words():
    with pytest.raises(Refusal, match='Line 1, column 11 is not valid JSON, at "oops}"'):
        read_map(b'{"stars": oops}')
    with pytest.raises(Refusal, match='starting_sparks can\'t be "lots"'):
        read_settings(b'{"starting_sparks": "lots"}')


def test_links_that_are_all_listed_once_are_mirrored(score, tmp_path):
    sky, (warning,) = read_map_with_warnings(LINKS_ONCE.encode())
    assert [star.reach for star in sky.stars.values()] == [("B", "C"), ("A", "C"), ("A", "B")]
    assert "mirrored" in warning
    (tmp_path / "sky.csv").write_text(LINKS_ONCE)
    assert score("Player,A\nAda,1\nBo,2", f"--map={tmp_path}/sky.csv")[1] == f"sky.csv: {warning}"
    with pytest.raises(Refusal, match="C does not reach B"):
        read_map(f"{LINKS_ONCE}A".encode())


def test_what_a_map_passes_over_is_named():
    sky, warnings = read_map_with_warnings(f"{with_column(LINKS_ONCE, 'Colour', 'red', '', '')}\nTotal,8".encode())
    assert list(sky.stars) == ["A", "B", "C"]
    assert '"Total"' in warnings[0]
    assert '"Colour"' in warnings[1]


@pytest.mark.parametrize("start", [b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"GIF89a", b"RIFF\0\0\0\0WEBP", b"%PDF-1.7"])
def test_a_picture_is_not_a_map(start):
    with pytest.raises(Refusal, match="That is a picture"):
        read_map(start + bytes(range(256)))


def test_score_says_who_the_pictures_call_player_2(score, tmp_path):
    _, warnings = score("Player,A\nAda,1\n星野,2", f"--out={tmp_path}/out")
    assert warnings == "The pictures can't draw the name 星野, so they say Player 2."


def test_a_closed_pipe_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "bot", "score", str(CASES / "example.csv")]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, cwd=CASES.parents[1], check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", ",,\n", "\n```\n"])
def test_a_quotation_mark_left_open_in_a_note_swallows_no_rows(run, score, ending):
    top = "Round,Player,Bids,Notes\n1,Ada,A4 B5,\n1,Bo,B3 C5,"
    code, _, err = run(top + '"late\n2,Ada,H5,\n2,Bo,B3 E5,' + ending)
    assert code == 2 and 'Row 3 has a quotation mark left open, before "late"' in err
    assert score(top + '\n2,Ada,H5,\n2,Bo,B3 E5,"late,\nbut allowed"' + ending)[0] == score(LOG)[0]


def test_a_star_that_json_spells_in_two_ways_is_given_twice():
    stars = {name: {"size": 1, "x": x, "y": 0, "reach": []} for x, name in enumerate(["A", "B", "C", "A\u200b"])}
    with pytest.raises(Refusal, match="Star A is given twice"):
        read_map(json.dumps({"stars": stars}).encode())
