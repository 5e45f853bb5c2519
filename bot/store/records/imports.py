"""What imports remember, so that the next one changes only what the GM has changed."""

from dataclasses import dataclass

from bot.store.rows import Amount, DiscordId, Rows, index


@dataclass
class ImportedRow:
    """A character's row, as an import found it new or changed. The last not undone counts."""

    server_id: DiscordId
    character_id: int
    entry_number: int
    amount: Amount
    # Whose id it had, and the name beside that. A row with no id is known by its `SheetRow`.
    member_id: int | None
    name: str


@dataclass
class Respelling:
    """What a character and their `SheetRow` were called before an import, for its undo."""

    server_id: DiscordId
    entry_number: int
    character_id: int
    old_name: str
    new_name: str
    sheet_name: str | None  # None if they had no `SheetRow`
    sheet_player: str


IMPORTED_ROWS = Rows(
    "imported_rows",
    ImportedRow,
    "server_id character_id entry_number",
    index("imported_rows_by_member", "member_id character_id"),
)
RESPELLINGS = Rows("respellings", Respelling, "server_id entry_number character_id")
imported_rows, respellings = IMPORTED_ROWS.table, RESPELLINGS.table
