"""Files that are small to send and costly to read, each with words of its refusal. With none, it must be read."""

import io
import json
import zipfile

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml"
LOG = "Round,Player,Bids\n1,Ada,A4 B5\n1,Bo,B3 C5\n2,Ada,H5\n2,Bo,B3 E5\n"
MAP = "star,size,x,y,reach\nA,2,0,0,B C\nB,1,90,10,A C\nC,5,40,70,A B\n"
TOO_MUCH = "too much in it"
TOO_LONG = "over 200 rows"
ACCENTS = "\u0301" * 30_000 + "\u0316" * 30_000
"""Normalising them takes time as the square of their number."""


def rows(text):
    def cell(text):
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>' if text else "<c/>"

    return "".join(f"<row>{''.join(map(cell, line.split(',')))}</row>" for line in text.splitlines())


def xlsx(more="", *, table=LOG, after="", strings="", styles="", names="", start="", tabs=0, other="", method=8):
    """A table and `more` rows, on the last tab. Each of the `tabs` before it holds the rows `other`."""
    links = {"t": "worksheet", "o": "worksheet", "sharedStrings": "sharedStrings", "styles": "styles"}
    sheets = "".join(f'<sheet name="Tab {n}" sheetId="{n + 2}" r:id="o"/>' for n in range(tabs))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{KIND}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{KIND}.sharedStrings+xml"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{PACKAGE}/relationships">'
        f'<Relationship Id="w" Type="{LINK}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{PACKAGE}/relationships">'
        + "".join(f'<Relationship Id="{id}" Type="{LINK}/{kind}" Target="{id}.xml"/>' for id, kind in links.items())
        + "</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINK}"><sheets>{sheets}'
        f'<sheet name="Table" sheetId="1" r:id="t"/></sheets><definedNames>{names}</definedNames></workbook>',
        "xl/t.xml": f'{start}<worksheet xmlns="{MAIN}"><sheetData>{rows(table)}{more}</sheetData>{after}</worksheet>',
        "xl/o.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{other}</sheetData></worksheet>',
        "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}">{strings}</sst>',
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}">{styles}</styleSheet>',
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as book:
        for name, xml in parts.items():
            book.writestr(name, xml)
    return file.getvalue()


def numbered(pattern, times):
    return "".join(pattern.format(n) for n in range(1, times + 1))


def merges(area, times):
    return "<mergeCells>" + f'<mergeCell ref="{area}"/>' * times + "</mergeCells>"


def shared(text, height, width):
    row = "<row>" + '<c t="s"><v>0</v></c>' * width + "</row>"
    return xlsx(row * height, strings=f"<si>{text}</si>")


def near_headers(width):
    """Each row might be the header, but for a plainer one far below."""
    half = (",R1" * width + "\n") * 49
    return rows(f"{half}Player,Team\n\n{half}")


def sky(**changes):
    stars = {letter: {"size": 1, "x": x, "y": x * x, "reach": []} for x, letter in enumerate("ABC")}
    stars["A"]["reach"] = changes.pop("reach", [])
    return json.dumps({"stars": stars, **changes}, ensure_ascii=False, separators=(",", ":"))


HIDDEN = '<col min="4" max="16384" hidden="1"/>'
FAR_CELL = '<row r="24000"><c r="CV24000"><v>1</v></c></row>'
ENTITIES = '<!DOCTYPE w [<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(9)) + "]>"
LONG_FORMAT = '<numFmt numFmtId="{}" formatCode="' + "[" * 9000 + '"/>'
STARS = "player," + ",".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + "\n"
SEATS = "round" + numbered(",seat {0}: P{0}", 19) + ",seat 20: Total\n"

SHEETS = {
    "empty cells in one row": (lambda: xlsx("<row>" + "<c/>" * 2_400_000 + "</row>"), TOO_MUCH),
    "one long row": (lambda: xlsx("<row>" + "<c/>" * 300_000 + "</row>"), TOO_MUCH),
    "empty cells in many rows": (lambda: xlsx(("<row>" + "<c/>" * 100 + "</row>") * 24_000), TOO_MUCH),
    "ruled, empty cells": (lambda: xlsx(("<row>" + '<c s="0"/>' * 26 + "</row>") * 10_000), ""),
    "empty rows": (lambda: xlsx("<row/>" * 1_600_000), TOO_MUCH),
    "full cells": (lambda: xlsx(("<row>" + "<c><v>1.5</v></c>" * 100 + "</row>") * 1_500), "Row 6"),
    "empty formulas": (lambda: xlsx(("<row>" + "<c><f/></c>" * 100 + "</row>") * 1_700), "no saved value"),
    "far corners": (lambda: xlsx(tabs=90, other=FAR_CELL), TOO_MUCH),
    "one far corner": (lambda: xlsx(FAR_CELL), "Row 24000"),
    "one vast merge": (lambda: xlsx(after=merges("D9:XFD1048576", 1)), ""),
    "many merges": (lambda: xlsx(after=merges("A2:A3", 380_000)), TOO_MUCH),
    "tall merges": (lambda: xlsx(rows("2,Bo\n" * 4_000), after=merges("A2:A9999", 50_000)), TOO_MUCH),
    "hidden columns": (
        lambda: xlsx(after="<cols>" + HIDDEN * 250_000 + "</cols>"),
        "",
    ),
    "many shared strings": (lambda: xlsx(strings="<si><t>ab</t></si>" * 500_000), TOO_MUCH),
    "one long string, often used": (lambda: shared(f"<t>{'a ' * 16_000}</t>", 1_000, 100), TOO_MUCH),
    "one string of many runs": (lambda: shared("<r><t>a</t></r>" * 400, 1_000, 100), TOO_MUCH),
    "many styles": (lambda: xlsx(styles="<cellXfs>" + "<xf/>" * 1_900_000 + "</cellXfs>"), TOO_MUCH),
    "many fonts": (lambda: xlsx(styles="<fonts>" + "<font/>" * 1_400_000 + "</fonts>"), TOO_MUCH),
    "long number formats": (lambda: xlsx(styles=f"<numFmts>{numbered(LONG_FORMAT, 999)}</numFmts>"), ""),
    "defined names": (lambda: xlsx(names='<definedName name="a">Table!A1</definedName>' * 200_000), ""),
    "many tabs": (lambda: xlsx(tabs=20_000), "limit of 100 tabs"),
    "one big tab, listed often": (lambda: xlsx(tabs=90, other=f"<row>{' ' * 90_000}</row>" * 100), TOO_MUCH),
    "tabs of near headers": (lambda: xlsx(tabs=99, other=near_headers(2)), ""),
    "tabs of wide near headers": (lambda: xlsx(tabs=99, other=near_headers(8)), ""),
    "one cell, written often": (lambda: xlsx('<row r="9"><c t="str"><v>Total</v></c></row>' * 70_000), ""),
    "deep XML": (lambda: xlsx(after="<a>" * 1_400_000 + "</a>" * 1_400_000), TOO_MUCH),
    "one huge tag": (lambda: xlsx(after="<a" + numbered(' a{}=""', 300_000) + "/>"), TOO_MUCH),
    "many names of tags": (lambda: xlsx(after=numbered("<a{}/>", 300_000)), TOO_MUCH),
    "a long namespace": (lambda: xlsx(after=f'<a xmlns="{"n" * 100_000}">{"<b/>" * 200_000}</a>'), ""),
    "entities": (lambda: xlsx(rows("&e9;"), start=ENTITIES), "not a workbook"),
    "bzip2, which unpacks all at once": (lambda: xlsx(method=zipfile.ZIP_BZIP2), "not a workbook"),
    "CSV of empty lines": (lambda: LOG + "\n" * 990_000 + "3,Bo,A1", "limit of 25000 rows"),
    "CSV of one wide row": (lambda: LOG + "ab,;|\t" * 160_000, "100 columns"),
    "CSV of full cells": (lambda: LOG + ("1," * 99 + "1\n") * 4_900, "Row 6"),
    "CSV of line breaks": (lambda: LOG + ('3,Bo,"' + "a\n" * 240 + '"\n') * 2_000, "more bids"),
    "CSV of brackets": (lambda: (("(" * 490 + ",") * 20 + "\n") * 100, "no header row"),
    "CSV of accents": (lambda: f"a{ACCENTS}\n" * 8, "no header row"),
    "CSV that is not UTF-8": (lambda: (LOG + "é " * 490_000).encode("cp1252"), "no header row"),
    "totals of many players": (lambda: "player,A,B\n" + numbered("P{0},1,{0}\n", 24_000), TOO_LONG),
    "totals of many stakes": (lambda: STARS + numbered("P{}" + ",1" * 26 + "\n", 16_000), TOO_LONG),
    "log of many players": (lambda: LOG + numbered("1,P{0},A1\n1,Total {0},\n", 12_000), "2 to 20 players"),
    "log of many empty rounds": (
        lambda: "player" + numbered(",R{}", 99) + "\nAda" + ",A1" * 99 + "\n" + "Bo\n" * 24_000,
        TOO_LONG,
    ),
    "log of many slips": (lambda: SEATS + numbered("{0}" + ",A1 B{0}" * 20 + "\n", 5_000), "more bids"),
    "log of long slips": (lambda: LOG + "1,Total,A1\n" + numbered("2,Bo," + "A1 " * 160 + "B{}\n", 2_000), "more bids"),
    "log of as many slips as allowed": (lambda: SEATS + numbered("{}" + ",A1" * 20 + "\n", 870), "match ended"),
    "log of empty rounds": (lambda: SEATS + numbered("{}" + ",-" * 20 + "\n", 5_000), "match ended"),
    "totals of labels": (lambda: STARS + numbered("Top " + "the " * 120 + "{0}" + ",{0}" * 26 + "\n", 200), "2 to 20"),
    "log of long labels": (lambda: LOG + numbered("Total " + "no " * 160 + "{},Ada\n", 1_900), ""),
    "log of empty slips": (lambda: LOG + "2,Bo,\n" * 24_000, ""),
}
MAPS = {
    "map with empty cells": (lambda: xlsx("<row>" + "<c/>" * 2_400_000 + "</row>", table=MAP), TOO_MUCH),
    "map of many labels": (
        lambda: MAP.replace("reach", "reach" + numbered(",n{}", 95)) + "Total\n" * 24_000,
        TOO_LONG,
    ),
    "deep JSON": (lambda: "[" * 990_000, "nested too deeply"),
    "JSON of many objects": (lambda: sky(notes=[{}] * 330_000), ""),
    "JSON with a long number": (lambda: '{"stars":' + "9" * 990_000 + "}", "too long"),
    "JSON with a long reach": (lambda: sky(reach=list(range(150_000))), "500 characters"),
    "JSON with a name of accents": (lambda: sky(name="a" + ACCENTS * 8), ""),
}
RULES = {
    "rules with a long name": (lambda: json.dumps({"sparks_" * 140_000: 1}), "500 characters"),
    "rules with many rounds": (lambda: json.dumps({"buy_rounds": ["x"] * 190_000}), "500 characters"),
    "rules with a long schedule": (lambda: json.dumps({"schedule": "1 " * 490_000}), "500 characters"),
}


def as_bytes(file):
    return file.encode() if isinstance(file, str) else file
