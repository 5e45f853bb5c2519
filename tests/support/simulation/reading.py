"""Whatever members and GMs can read must be there to read, and agree with the ledger."""

import csv
import io
import json
from collections import Counter
from decimal import Decimal
from itertools import pairwise

from bot.engine.admin import books, privacy, settings
from bot.engine.admin.livelihood import Cause
from bot.engine.economy import log, purses
from bot.engine.matches.recap import recap_of
from bot.errors import Refusal
from bot.ui import button_ids
from bot.ui.cards import book_cards, log_cards, privacy_cards, purse_cards, recap_cards
from bot.ui.stories import story_card
from tests.support.simulation.evening import GUESTS, SERVERS, channel_of


async def tell(evening, subject):
    server, _, number = subject
    proof = await evening.inn.proof(number, server)
    assert proof.turns is not None, "a match's moves cannot be read"
    if proof.receipt:
        assert proof.receipt.fault() is None, "a receipt does not verify"
    else:
        assert await evening.inn.sql(
            f"""SELECT 1 FROM wagers WHERE server_id = {server} AND match_number = {number}
            AND luck IS NULL"""
        ), "a receipt is missing, though no phrase was erased"
    story = " ".join(story_card.pages(proof))
    assert proof.view.currency.singular == "mina" or " mina" not in story, story
    evening.tally["stories"] += 1


async def retell(evening):
    """An old story, whose guests may have been given away, retired or forgotten since."""
    if evening.closed:
        await tell(evening, evening.pick(evening.closed))


async def recap(evening):
    server, hours = evening.pick(SERVERS), evening.pick([1, 2])
    told = await evening.engine.scan(server, recap_of, channel_of(server), hours)
    recap_cards.recap_card(told)
    since, gains = evening.inn.now - hours * 3600, Counter()
    for source, target, amount in await evening.inn.sql(
        f"""SELECT source, target, amount FROM transfers WHERE server_id = {server} AND (
            match_number IN (SELECT number FROM matches WHERE server_id = {server}
                AND status = 'finished' AND finished_at > {since}))"""
    ):
        gains[source] -= amount
        gains[target] += amount
    for character_id, gain in await evening.inn.sql(
        f"""SELECT character_id, e.prize - e.fee FROM entrants e
        JOIN tournaments t ON (t.server_id, number) = (e.server_id, tournament)
        WHERE e.server_id = {server} AND finished_at > {since} AND NOT has_left"""
    ):
        gains[f"purse:{character_id}"] += gain
    known = await evening.inn.sql(
        f"""SELECT c.id FROM characters c JOIN members m ON (m.server_id, m.id) =
        (c.server_id, member_id) WHERE c.server_id = {server} AND user_id IS NOT NULL"""
    )
    ledger = Counter({number: gains[f"purse:{number}"] for (number,) in known})
    house = sum(gain for account, gain in gains.items() if account.startswith(("house", "tavern")))
    assert (told.gains, told.house_gain) == (ledger, house), "a recap is not the ledger's"
    evening.tally["recaps"] += 1


def _check_lines(balance, newest_first):
    assert balance == (newest_first[0][1] if newest_first else 0), "a statement ends elsewhere"
    for (change, after), (_, before) in pairwise(newest_first):
        assert before + change == after, "a statement does not add up"


async def statement(evening):
    (server, user), engine = evening.somebody(), evening.engine
    try:
        page = await engine.read(server, purses.statement, user, None)
    except Refusal:
        return
    _check_lines(page.balance, [(line.change, line.balance) for line in page.lines])
    currency = await engine.read(server, settings.currency)
    purse_cards.statement_card(page, button_ids.History, currency)
    log_cards.log_card(await engine.read(server, log.latest, None), currency)
    evening.tally["statements"] += 1


async def own_data(evening):
    (server, user), engine = evening.somebody(), evening.engine
    try:
        data = await engine.scan(server, privacy.export, user)
    except Refusal:
        return
    for character in data["characters"]:
        lines = [(line["change"], line["balance"]) for line in reversed(character["statement"])]
        _check_lines(character["balance"], [*lines, (0, 0)])
    text = json.dumps(data, default=repr)
    assert [each for each in GUESTS if str(each.id) in text] == [user], "another's id is exported"
    privacy_cards.export_card(data, await engine.read(server, settings.currency))
    evening.tally["privacy exports"] += 1


async def open_books(evening, server):
    """They come with the engine's own audit."""
    found = await evening.engine.scan(server, books.open_books)
    assert found.audit.faults == [], found.audit.faults
    ((minted, staked, in_pots),) = await evening.inn.sql(
        f"""SELECT (SELECT sum(CASE source WHEN 'mint' THEN amount ELSE -amount END)
            FROM transfers WHERE server_id = {server} AND 'mint' IN (source, target)),
        (SELECT sum(stake) FROM wagers WHERE server_id = {server} AND settled_at IS NULL),
        (SELECT sum(prize + fee * (SELECT count(*) FROM entrants e WHERE NOT has_left
                AND (e.server_id, tournament) = (t.server_id, number)))
            FROM tournaments t WHERE server_id = {server} AND status IN ('lobby', 'playing'))"""
    )
    assert found.on_tables == (staked or 0) + (in_pots or 0), "the books' open stakes are wrong"
    held = found.in_purses + found.in_tills + found.on_tables + found.house
    assert held == (minted or 0), "the books are out"
    ((gained,),) = await evening.inn.sql(
        f"""SELECT sum(CASE WHEN target LIKE 'purse%' THEN amount ELSE 0 END
            - CASE WHEN source LIKE 'purse%' THEN amount ELSE 0 END)
        FROM transfers WHERE server_id = {server} AND at >= {evening.inn.now - 7 * 86400}"""
    )
    assert sum(found.livelihood.week.values()) == (gained or 0), "the week does not add up"
    assert Cause.OTHER not in found.livelihood.week, "the books cannot explain a transfer"
    book_cards.books_card(found, await evening.engine.read(server, settings.currency))
    evening.tally["books"] += 1


async def export(evening, server):
    """The ledger's file, added up, gives those of the balances and the tills."""
    files = {
        file.name: csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
        for file in await evening.engine.scan(server, books.export_files)
    }
    balances, tills, sums = files.pop("balances.csv"), files.pop("tills.csv", ()), Counter()
    for ledger in files.values():
        for line in ledger:
            sums[line["from"]] -= Decimal(line["mina"])
            sums[line["to"]] += Decimal(line["mina"])
    listed = {line["purse_id"].rpartition(":")[0]: Decimal(line["mina"]) for line in balances}
    listed |= {line["till_id"]: Decimal(line["mina"]) for line in tills}
    held = {name: amount for name, amount in sums.items() if name.startswith(("purse", "tavern"))}
    assert Counter(listed) == Counter(held), "the exported files disagree"
    evening.tally["exports"] += 1
