"""Blind sheets for rating adequacy and fluency, and their keys."""

import io
import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from anuvad.exchange.tables import table_lines
from anuvad.scoring.texts import Texts
from anuvad.spreadsheets import sheet_rows
from rbmt.errors import InputError, Problem
from rbmt.files import Source

SCALE = range(1, 6)
QUESTIONS = {
    "adequacy": "How much of the meaning is there? 5 all, 4 most, 3 much, 2 little, 1 none.",
    "fluency": "How good is the Hindi? 5 flawless, 4 good, 3 non-native, 2 disfluent,"
    " 1 incomprehensible.",
}
KEY_COLUMNS = ("item", "line", "system")
_TEXT_COLUMNS = ("english", "reference", "hindi", "comment")
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Row:
    """One system's translation of one line. The sheet shows some fields, and the key others."""

    item: str
    line: str
    system: str
    english: str
    reference: str
    hindi: str
    adequacy: str = ""
    fluency: str = ""
    comment: str = ""


def draw(texts: Texts, sample: int | None, seed: int | None) -> list[Row]:
    """Rows in random order. Systems that translate a line alike share an item.

    `texts.others` holds the English, and then a reference if there is one.
    """
    chance = random.Random(seed)
    english, *references = (lines for _, lines in texts.others)
    places = [index for index, line in enumerate(english) if line]
    items: dict[tuple[int, str], list[str]] = {}
    for index in chance.sample(places, min(sample or len(places), len(places))):
        for system, lines in texts.systems.items():
            items.setdefault((index, lines[index]), []).append(system)
    shuffled = chance.sample(list(items.items()), len(items))
    # The code ties a sheet to its key. Its letter stops a spreadsheet from seeing a date.
    code = f"s{zlib.crc32(ascii(shuffled).encode()):08x}"
    return [
        Row(
            f"{code}-{number}",
            str(texts.numbers[index]),
            system,
            english[index],
            references[0][index] if references else "",
            hindi,
        )
        for number, ((index, hindi), systems) in enumerate(shuffled, 1)
        for system in systems
    ]


def check_destinations(sheet: Path, key: Path) -> None:
    """Neither a filled sheet nor its key can be made again, so nothing is overwritten."""
    problems = []
    for path in (sheet, key):
        if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
            problems.append(Problem(str(path), 0, "the name must end in .xlsx, .csv or .tsv"))
        elif path.exists():
            problems.append(Problem(str(path), 0, "exists already; choose another name"))
    if sheet.resolve() == key.resolve():
        problems.append(Problem(str(key), 0, "the key needs a file apart from the sheet"))
    if problems:
        raise InputError(*problems)


def write_sheet(rows: Sequence[Row], path: Path) -> int:
    """Returns the number of items."""
    reference = ["reference"] if any(row.reference for row in rows) else []
    items = list({row.item: row for row in rows}.values())
    write_table(items, ["item", "english", *reference, "hindi", *QUESTIONS, "comment"], path)
    return len(items)


def write_table(rows: Sequence[Row], columns: Sequence[str], path: Path) -> None:
    if path.suffix.lower() == ".xlsx":
        _write_workbook(rows, columns, path)
        return
    tabs = path.suffix.lower() == ".tsv"
    # Without a byte-order mark, Excel does not read CSV as UTF-8.
    with path.open("w", encoding="utf-8" if tabs else "utf-8-sig") as file:
        # table_lines takes any rows that have the columns as attributes, and disarms formulas.
        file.writelines(table_lines(cast(Any, rows), columns, "\t" if tabs else ","))


def _write_workbook(rows: Sequence[Row], columns: Sequence[str], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    sheet = workbook.active
    sheet.append(list(columns))
    sheet.freeze_panes = "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for place, column in enumerate(columns, 1):
        letter = sheet.cell(1, place).column_letter
        sheet.column_dimensions[letter].width = 45 if column in _TEXT_COLUMNS else 16
        if column in QUESTIONS:
            rule = DataValidation("whole", SCALE[0], SCALE[-1], operator="between")
            rule.prompt = rule.error = QUESTIONS[column]
            rule.showInputMessage = rule.showErrorMessage = rule.allowBlank = True
            rule.add(f"{letter}2:{letter}{len(rows) + 1}")
            sheet.add_data_validation(rule)
        for number, row in enumerate(rows, 2):
            if text := _NOT_IN_XML.sub("\ufffd", getattr(row, column)):
                cell = sheet.cell(number, place, text)
                cell.data_type, cell.alignment = "s", wrapped  # never a formula
    workbook.save(path)


def read_table(path: Path, columns: Sequence[str]) -> list[tuple[int, list[str]]]:
    source = Source.read(path)
    if path.suffix.lower() != ".xlsx":
        return list(source.rows(columns, len(columns)))
    return list(sheet_rows(source.name, io.BytesIO(source.data), columns, len(columns)))
