"""Dealers' cuts, and the losses that a bank recovers before it pays any more."""

from dataclasses import dataclass

from bot.store.rows import Amount, DiscordId, Rows


@dataclass
class Cut:
    """What a round earns for whoever was dealing when it began."""

    server_id: DiscordId
    match_number: int
    entry_number: int  # 0, unless it was paid for a whole shift, and this was the last round
    member_id: int
    payer: str  # accounts
    payee: str
    percent: int
    amount: Amount = 0
    losses_change: Amount = 0


@dataclass
class Losses:
    """What a bank has lost in one member's rounds, and not won back in them since."""

    server_id: DiscordId
    member_id: int
    account: str
    amount: Amount = 0


CUTS = Rows("cuts", Cut, "server_id match_number entry_number")
LOSSES = Rows("losses", Losses, "server_id member_id account")
cuts, losses = CUTS.table, LOSSES.table
