import io
import random
import zipfile

from bot.rosters import export
from bot.rosters.reading import read_roster


def test_a_large_ledger_is_compressed_and_split_to_fit_and_loses_no_row(monkeypatch):
    monkeypatch.setattr(export, "LARGEST_UPLOAD_BYTES", 20_000)
    chance = random.Random(1)
    notes = [f"note {chance.random()}" for _ in range(20_000)]
    files = export.ledger(
        export.LedgerLine(0, "mint", "", "purse:1", "Ylva", 5, "grant", None, 1, n) for n in notes
    )
    archives = [zipfile.ZipFile(io.BytesIO(file.data)) for file in files]
    text = "".join(each.read(each.namelist()[0]).decode("utf-8-sig") for each in archives)
    assert [line.split('"')[-2] for line in text.splitlines() if "Ylva" in line] == notes
    assert len({file.name for file in files}) == len(files) > 1
    assert all(
        sum(len(file.data) for file in message) <= 20_000 for message in export.in_messages(files)
    )


def test_large_balances_are_split_into_files_that_each_import(monkeypatch):
    monkeypatch.setattr(export, "LARGEST_UPLOAD_BYTES", 2000)
    roster = [(812345678901234567 + number, "Ylva", number) for number in range(200)]
    rows = [
        row
        for file in export.balances(1, [(user, 1, *rest) for user, *rest in roster])
        for row in read_roster(file.data, 1).rows
    ]
    assert [(row.user_id, row.character, row.amount) for row in rows] == roster
