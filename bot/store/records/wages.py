"""Wages, and when each member last collected each."""

from dataclasses import dataclass

from bot.store.rows import Amount, DiscordId, Rows

THE_MINT = 0  # in place of a tavern's number


@dataclass
class Wage:
    server_id: DiscordId
    tavern: int  # whose till pays it, or THE_MINT
    role_id: DiscordId  # that of @everyone is the server's id
    amount: Amount
    days: int


@dataclass
class Payday:
    """It outlasts its wage, so that ending one and setting it again pays nobody twice."""

    server_id: DiscordId
    member_id: int
    tavern: int
    role_id: DiscordId
    character_id: int
    at: float


WAGES = Rows("wages", Wage, "server_id tavern role_id")
PAYDAYS = Rows("paydays", Payday, "server_id member_id tavern role_id")
wages, paydays = WAGES.table, PAYDAYS.table
