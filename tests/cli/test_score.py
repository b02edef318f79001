import csv
import io
import json
from random import Random

import openpyxl
import pytest

from bot.__main__ import main
from bot.games.stars.sheets.map_file import read_map, standard_map
from tests.server import CASES


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, *command):
        path = tmp_path / "sheet"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        code = main([*command, str(path)] if command else ["score", str(path), "--json"])
        out, err = capsys.readouterr()
        if code:
            assert (code, out) == (2, "") and len(err.splitlines()) == 1
            return err
        assert all(line.startswith("Warning: ") for line in err.splitlines())
        return out if command else json.loads(out)

    return run


def rows_of(name):
    return list(csv.reader((CASES / f"{name}.csv").read_text().splitlines()))


def as_csv(rows, delimiter=",", end="\n", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=end).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append([float(cell) if cell.replace(".", "").isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def shuffled(rows):
    chance = Random(1)
    order = chance.sample(range(len(rows[0])), len(rows[0]))
    return [[row[column] for column in order] for row in [rows[0], *chance.sample(rows[1:], len(rows) - 1)]]


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


SAVED = {
    "clean": as_csv,
    "xlsx": as_xlsx,
    "excel in Germany": lambda rows: as_csv(
        each_cell(rows, lambda cell: f"{cell},0" if cell.isdigit() else cell.replace(".", ",")), ";", "\r\n", "cp1252"
    ),
    "unicode text": lambda rows: as_csv(rows, "\t", "\r\n", "utf-16"),
    "old mac with a BOM": lambda rows: as_csv(rows, end="\r", encoding="utf-8-sig"),
    "titled and padded": lambda rows: as_csv([["Season 2, match 4"], [], *(["", *row, ""] for row in rows), ["", ""]]),
    "with a column of remarks": lambda rows: as_csv([[*rows[0], "checked by"], *([*row, "me"] for row in rows[1:])]),
    "shuffled": lambda rows: as_csv(shuffled(rows)),
    "sloppy": lambda rows: as_csv(
        [
            [f" {cell.swapcase()} " for cell in rows[0]],
            *each_cell(rows[1:], lambda cell: f"{cell}.0 " if cell.isdigit() else f"\xa0{cell}"),
        ]
    ),
}
MAP_ROWS = [
    ["star", "size", "x", "y", "reach"],
    *(
        [letter, str(star.size), str(star.x), str(star.y), ", ".join(star.reach)]
        for letter, star in standard_map().stars.items()
    ),
]


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("name", ["example", "match-1", "match-2", "match-3"])
def test_sheets_as_people_save_them(run, name, save):
    assert run(SAVED[save](rows_of(name))).items() >= json.loads((CASES / f"{name}.json").read_text()).items()


@pytest.mark.parametrize("save", SAVED)
def test_maps_as_people_save_them(save):
    assert read_map(SAVED[save](MAP_ROWS)).stars == standard_map().stars


@pytest.mark.parametrize("corner", ["player", "Star", ""])
def test_totals_with_the_stars_down_the_side(run, corner):
    rows = [list(row) for row in zip(*rows_of("example"), strict=True)]
    rows[0][0] = corner
    assert run(as_csv(rows)).items() >= json.loads((CASES / "example.json").read_text()).items()


def test_a_log_that_stops_early_and_rows_that_add_up(run):
    result = run("round,player,bids\n1,Zoë,R1\n1,zoë,R2 A5\n3,Yan,\n1,Zoë,\n".encode("cp1252"))
    assert (result["finished"], result["rounds"], result["players"]["Zoë"]["sparks"]) == (False, 3, 90)
    assert run("player,A\nZ,1\nY,\nTotal,1")["players"]["Z"]["sparks"] is None


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("round,player,bids\n1,Z,A5\n1,Y,\n1,Z,A1", "Row 4 (Z, round 1): One star takes at most 5"),
        ("Title\n\nround,player,bids\n1,Y,\n2,Z,buy", "Row 5 (Z, round 2): Sparks can be bought only"),
        ("round,player,bids\n1,Y,\n13,Z,", "Row 3: The match ended with round 12"),
        ("round,player,bids\n1,Y,A5,B5\n1,Z,", 'Row 2: "B5" is outside the columns'),
        ("round,player,bids\n1,Y,maybe A5\n1,Z,", "Row 2 (Y, round 1): I can't read"),
        ("round,player,bids\n1,,A5\n1,Z,", "Row 2: The player's name is missing"),
        ("round,player,bids\n", "has 0"),
        ("round,player,bids\n1,Zoë,\n2,Zoë,\n3,Zoe.,\n3,Y,", 'Row 4: "Zoe." looks like "Zoë"'),
        ("round,player,bids,bought\n1,Y,,yes\n1,Z,,", "Sparks can be bought only"),
        ("player,A\nY,1\nZ,1\n\nAll stakes are final now", "Row 5"),
        ("player,A,a\nY,1,1\nZ,1,1", "two columns called A"),
        ("player,A\nY,1.5\nZ,1", "Row 2 (Y): The stake on A must be a whole number"),
        ("player,A\nY,1.000\nZ,1", "must be a whole number"),
        ("player,A,AB\nY,1,2\nZ,1,", 'under "AB"'),
        ("player,A\nY,1\ny,1", "Row 3"),
        ("player,A\nY,1\nZ,1\nTotal,3", "not the sum"),
        ("", "no header row"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\x81", "That is a picture"),
        (b"\0\0\0\0\x81", "not text"),
        (b"PK\x03\x04broken", "not a workbook"),
        pytest.param("x" * 1_000_001, "limit of 1 MB", id="too big"),
        pytest.param("round,player,bids\n" + "1,Y,\n" * 25_000, "limit of 25000 rows", id="too long"),
        pytest.param(as_xlsx([["player", "A"], ["Y", "=1+1"], ["Z", "1"]]), "Row 2 has a formula", id="formula"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(run, sheet, message):
    assert message in run(sheet)


def test_score_says_when_a_house_ruling_would_have_mattered(run, tmp_path):
    printed = run("player,A,H\nY,1,1\nZ,1,1", "score", "--out", str(tmp_path / "out"))
    assert "tied leaders earn the garnets" in printed and "Y would earn 9 garnets, not 0" in printed
    assert {"index.html", "path-1.png", "constellation-2.png"} < {path.name for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,1,0,0,B C\nB,1,1,0,\nC,1,0,1,A", "A reaches B, but B does not reach A"),
        ("A,1,0,0,Q\nB,1,1,0,\nC,1,0,1,", "A reaches Q, which is not on the map"),
        ("A,1,0,0,\nB,1,1,0,\na,1,0,1,", "Row 4: Star A is given twice"),
        ("A,1,0,0,\nB,1,0,0,\nC,1,0,1,", "A and B are on the same spot"),
        ("A,1,0.1,0.1,C\nB,1,0.2,0.2,\nC,1,0.3,0.3,A", "A-C runs through the centre of B"),
        ("A,6,0,0,\nB,1,1,0,\nC,1,0,1,", "A's size is 6"),
        ("A,1,nan,0,\nB,1,1,0,\nC,1,0,1,", "A's x must be a number"),
        ('A,1,"1,250",0,\nB,1,900,0,\nC,1,0,1,', "thousands separator"),
        ("A,1,0,0,\nB,1,1,0,", "3 to 26 stars"),
        ("A,1,0,0,B\nB,1,100,0,A\nC,1,50,0.1,", "C is almost on the link A-B"),
        ("A,1,0,0,B\nB,1,100,0,A\nC,1,0,100.01,", "C can't be reached"),
        ("A,1,0,0,B,C\nB,1,100,0,A\nC,1,50,86.6,A", "A ruler can't tell"),
    ],
)
def test_map_errors_and_warnings_name_the_stars(run, rows, message):
    assert message in run(f"star,size,x,y,reach\n{rows}", "map", "check")


def test_a_repeated_letter_in_json_is_refused(run):
    assert "given twice" in run('{"stars": {"A": {}, "a": {}}}', "map", "check")


@pytest.mark.parametrize("seed", ["0", "1", "-7"])
def test_a_generated_map_draws_no_warning(run, tmp_path, capsys, seed):
    assert main(["map", "generate", "--seed", seed]) == 0
    printed = run(capsys.readouterr().out, "map", "draw", "--out", str(tmp_path / "sky.png"))
    assert "26 stars" in printed and "Warning" not in printed
    assert (tmp_path / "sky.png").read_bytes().startswith(b"\x89PNG")


def test_one_seed_gives_one_simulation(tmp_path, capsys):
    (tmp_path / "rules.json").write_text('{"starting_sparks": 30}')
    printed = []
    for _ in range(2):
        assert main(["simulate", "--matches=2", "--players=3", f"--rules={tmp_path}/rules.json", "--json"]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1]
    assert all(sum(fates.values()) == 1 for fates in printed[0]["conditions"].values())


def test_each_proof_is_printed_under_its_condition(run):
    lines = run("player,A,H\nAlpha,5,5\nBravo,1,", "score").splitlines()
    largest = lines.index("Largest constellation: Alpha, with 2 stars")
    assert lines[largest + 1] == "  The constellation is A H."
    assert lines[largest + 2] == "Longest path: Alpha, with 1 link"
    assert lines[largest + 3] == "  The shortest way from A to H is A–H."
