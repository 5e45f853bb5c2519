"""The demo, with every kind of board posted in it. Run it as a module, for a browser to visit."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.config import Config
from bot.engine.admin import settings
from bot.engine.core import catalogue, outbox
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.honours.seasons import CLOSING
from bot.engine.matches import holding, lobby, offers
from bot.engine.matches.refereeing import RULING
from bot.engine.people import characters
from bot.engine.tables import betting, opening
from bot.engine.tables.view import TableView
from bot.engine.tournaments import organising
from bot.engine.tournaments.view import TournamentView
from bot.games.game import DEALER as DEALERS_SEAT
from bot.games.game import DRAW
from bot.games.own.book import BOOK
from bot.games.own.reading import read_card
from bot.games.splendarr import SplendarrOptions
from bot.host import demo
from bot.money import Currency
from bot.ui.boards import frame, table, tournament
from bot.ui.card import Card
from bot.ui.cards import leaderboard_cards, profile_cards
from bot.ui.cards.guide_cards import rules_card
from bot.ui.narration import Narrator
from tests.support.boards import seated
from tests.support.cards import put
from tests.support.dice import reds, stones, toss, totals
from tests.support.honours import decorate, profile_of, throw
from tests.support.inn import CHANNEL, GM, SERVER, Inn, guest
from tests.support.tables import Standing
from tests.support.tournaments import Cup, played

NAMES = {
    "short": "Brynja,Thráin,Old Tom,Wren,Ярослав,Maribel,Kestrel,Dain Orefist,Sigrún,Pip,Hob,"
    "Isolde,Corvin",
    "two-word": "Brynja Ironhand,Thráin Stonebrow,Tom Barleycorn,Wren Ashdown,Ярослав Мудрый,"
    "Maribel Woodward,Kestrel Moonwhisper,Dain Orefist,Sigrún Hammerfall,Pip Underbough,"
    "Hob Gammidge,Isolde Blackwood,Corvin Ravenmoor",
}
NAMES["longest"] = ",".join(
    f"{name} of the Windward Mountains"[:32] for name in NAMES["two-word"].split(",")
)
MORE_NAMES = """Aldric Bram Cedany Dunstan Elowen Fenwick Garrick Hawise Ivo Jocosa Kenelm Leofric
Merrin Nessa Osric Piers Quenby Rowan Sabeth Tamsin Ulric Vesna Wystan Ysolt Zora Ansel Bertil
Crispin Dagny Edda Finn Gunnar Hilde Ingram Joren Katla Lark Mabon Njal Odo Perrin Ragna Sten Tove
Una Vidar Willa Yrsa Alwin Brom Cora"""
SCRIPTS = "Ярослав,Αλέξανδρος,李小龍,ليلى,שרה,🐉🔥,Wren,Wren,**Pip**,Zoë 🌙"
_CHOSEN = next((length for length in NAMES if f"--{length}-names" in sys.argv), "short")
*GUESTS, DEALER = (
    guest(number)._replace(name=name) for number, name in enumerate(NAMES[_CHOSEN].split(","))
)
NARRATOR = Narrator()
LONGEST_CURRENCY_NAME = "Northern silver shilling"
# Beside the book's, the cards that ask most of a board.
CARDS = BOOK | {
    "wheel": "name: The Great Wheel of the Windwards\nkind: house\ndice: 10d12\n"
    + "\n".join(f"bet Wandering Wyvern {n}: {n + 10}+ pays {n}.25" for n in range(1, 26)),
    "five bets": "name: Five Ways\nkind: house\ndice: 3d8\ndealer: d20\n"
    + "\n".join(f"bet Wandering Wyvern {n}: higher pays 2, level pays {n}" for n in range(1, 6)),
    "coins": "name: Two-up\nkind: house\ndice: 2d2\nfaces: Heads, Tails\n"
    "bet each face: 2 showing pays 3.8",
    "fistfuls": "name: Fistfuls\nkind: contest\ndice: 10d1000\nrounds: 2\nrerolls: 1\nrake: 5%",
    "signs": "name: Signs\nkind: contest\ndice: 3d4\nfaces: 👑, 龍, Wyrm, כתר\ntie: split",
    "fortunes": "name: Fortunes\nkind: dare\ndice: 2d4\nfaces: -1000000, 2, 50000, 1000000\n"
    "start: 10\nbust: 4",
    "own dice": "name: Dwindle\nkind: race\ndice: d8\nshrink: own\nout: 1\nlives: 5\ngoal: 30",
    "long way": "name: Long Way\nkind: dare\ndice: 2d10\nstart: 5\nlimit: 99\ndealer: stands on 90",
}


async def _next_move(inn, match):
    (seat,) = match.on_turn
    moves = match.moves[seat]
    user = DEALER if seat == DEALERS_SEAT else GUESTS[seat]
    return await inn.move(user, match, "stand" if "stand" in moves else moves[0])


async def _played_out(inn, match):
    """The board before the last move, and after it."""
    while match.is_open:
        last, match = match, await _next_move(inn, match)
    return last, match


async def craps(inn):
    inn.dice.load(*totals(4, 11, 2, 4))
    yield "won", await seated(inn, "craps", GUESTS[:1])
    for result, last_roll in (("lost", 5), ("won", 4)):
        match = await inn.open(GUESTS[0], "craps", 10, seats=6)
        for user in GUESTS[1:5]:
            match = await inn.act(user, lobby.join, match.number, None, 5)
        yield f"lobby before six {result} it", match
        inn.dice.load(*totals(4, 11, 2, last_roll))
        yield f"six {result}", await inn.act(GUESTS[5], lobby.join, match.number, None, 5)


async def blackjack(inn):
    for result, faces in (
        ("won", (10, 9, 10, 8)),
        ("a tie", (10, 8, 10, 8)),
        ("lost", (6, 7, 9, 9)),
    ):
        inn.dice.load(*faces)
        yield (
            f"alone, {result} at the next move",
            (match := await seated(inn, "blackjack", GUESTS[:1])),
        )
        yield f"alone, {result}", await inn.move(GUESTS[0], match, "stand")
    inn.dice.load(10, 9, 5, 6, 10, 11, 2, 3, 7, 7, 11, 11, 10, 8)
    yield "six", (match := await seated(inn, "blackjack", GUESTS[:6]))
    yield "six, over", await inn.idle_to_the_end(match)
    await inn.void(match)
    yield "voided", await inn.view_match(match)
    for seats, length in ((1, 12), (2, 10), (6, 16)):
        inn.dice.load(1, 2, *[9, 9] * seats, *[1] * (length - 3), 2)
        match = await seated(inn, "blackjack", GUESTS[:seats])
        for _ in range(length - 2):
            match = await inn.move(GUESTS[0], match, "hit")
        yield f"{length} cards", match
        yield f"{length} cards, over", (await _played_out(inn, match))[1]


async def darts(inn):
    inn.dice.load(20, 1, 17)
    match = await inn.move(GUESTS[0], await seated(inn, "darts", GUESTS[:2], 0), "throw")
    yield "two", match
    inn.dice.load(*[9] * 5)
    last, match = await _played_out(inn, match)
    yield "last dart", last
    yield "friendly, over", match
    inn.dice.load(20, 1, *[2, 20] * 3)
    yield "lobby of one", (match := await inn.open(GUESTS[0], "darts", 5))
    last, match = await _played_out(inn, await inn.act(GUESTS[0], lobby.play_dealer, match.number))
    yield "against the house", last
    yield "the house won", match
    match = await inn.open(GUESTS[0], "darts", 5, seats=8)
    for user in GUESTS[1:7]:
        match = await inn.act(user, lobby.join, match.number)
    for number, user in enumerate(GUESTS[8:12]):
        match = await inn.back(user, match.number, number, 2 + number)
    yield "lobby", match
    inn.dice.load(*range(20, 12, -1), *[9] * 24, *range(12, 4, -1))
    yield "eight", (match := await inn.act(GUESTS[7], lobby.join, match.number))
    for user in [*GUESTS[:8] * 3, GUESTS[0]]:
        match = await inn.move(user, match, "throw")
    yield "eight tied", match
    last, match = await _played_out(inn, match)
    yield "eight, last dart", last
    yield "eight, over", match


async def _backed(inn, players, **options):
    match = await inn.open(players[0], "splendarr", 10, team_size=len(players) // 2, **options)
    for number, user in enumerate(players[1:], 1):
        match = await inn.act(user, lobby.join, match.number, number % 2 if players[2:] else None)
    for number, user in enumerate(GUESTS[8:11]):
        match = await inn.back(user, match.number, number % 2, 5 + number)
    return match


async def _laid(inn, match, faces):
    inn.dice.load(*faces)
    await inn.move(GUESTS[0], match, 3)
    return await inn.move(GUESTS[1], match, 5)


async def splendarr(inn):
    yield "lobby", (match := await _backed(inn, GUESTS[:2]))
    yield "laying", (match := await inn.act(GUESTS[0], lobby.start, match.number))
    yield "white stone", (match := await _laid(inn, match, stones("brwbrbr") + toss(3, 3, 5, 2)))
    for _ in range(4):
        match = await _laid(inn, match, reds(3))
    yield "decided", match
    yield "last round", (match := await _laid(inn, match, reds(3)))
    yield "over", await _laid(inn, match, reds(3))
    yield (
        "challenge's lobby",
        (match := await inn.open(GUESTS[0], "splendarr", 5, opponent=GUESTS[1])),
    )
    yield "declined", await inn.act(GUESTS[1], lobby.decline, match.number)


async def teams(inn):
    await inn.act(GM, opening.open_table, "splendarr", dealer=DEALER)
    match = await _backed(inn, GUESTS[:8], options=SplendarrOptions(one_by_one=True))
    yield "lobby", match
    yield "laying", (match := await inn.act(GUESTS[0], lobby.start, match.number))
    match = await _laid(inn, match, reds(3))
    for drawn in range(1, 8):
        match = await inn.move(DEALER, match, "stone")
        if drawn in (4, 7):
            yield f"{drawn} stones", match
    for _ in range(3):
        match = await _laid(inn, match, reds(3))
        match = await inn.move(DEALER, match, "stones")
    yield "decided", match
    yield "conceded", await inn.concede(match, *GUESTS[1:8:2])


async def wagers(inn):
    caption = "Who can carry the most tankards across the yard without spilling a drop"
    for seats, ruling in ((2, "1"), (8, "1"), (3, DRAW), (7, None)):
        match = await inn.open(GUESTS[0], "wager", 5, seats=seats, caption=caption, referee=DEALER)
        for user in GUESTS[1:seats]:
            match = await inn.act(user, lobby.join, match.number)
        for number, user in enumerate(GUESTS[8:12]):
            match = await inn.back(user, match.number, number % seats, 2 + number)
        yield f"{seats} in the lobby", match
        if ruling is None:
            yield "called off", await inn.act(GUESTS[0], lobby.cancel, match.number)
            continue
        yield f"{seats} begun", await inn.act(DEALER, lobby.start, match.number)
        yield f"{seats} over", await inn.agree(DEALER, RULING, match.number, ruling)


async def namesakes(inn):
    names = ["Wren", "Wren", "שרה", "ليلى", "Dain Orefist", "Dain Orefist"]
    users = [guest(20 + number)._replace(name=name) for number, name in enumerate(names)]
    inn.dice.load(*range(20, 14, -1))
    yield "darts", await seated(inn, "darts", users)
    match = await inn.open(users[0], "wager", 5, seats=4, caption="A race", referee=DEALER)
    for user in users[1:4]:
        await inn.act(user, lobby.join, match.number)
    await inn.back(users[4], match.number, 2, 3)
    yield "wager", await inn.act(DEALER, lobby.start, match.number)


async def tables(inn):
    for game, faces in (
        ("craps", totals(4, 11, 2, 4)),
        ("blackjack", (10, 9, 5, 6, 10, 11, 2, 3, 7, 7, 11, 11, 10, 8)),
    ):
        standing = await Standing(inn, game).open(dealer=DEALER)
        await standing.bank(GUESTS[11], cut=10)
        inn.dice.load(*faces)
        for user in GUESTS[:6]:
            await standing.bet(user, 5)
        await standing.call(DEALER)
        for user in GUESTS[:6]:
            await standing.bet(user, 5)
        yield f"{game} in hand", await standing.shown()
        while match := (shown := await standing.shown()).in_hand:
            await _next_move(inn, match)
        yield f"{game} over", shown
        await inn.act(DEALER, holding.hold, shown.upcoming.number)
        yield f"{game} held, over", await standing.shown()
    await inn.void(shown.latest)
    yield "voided", await standing.shown()
    await standing.close()
    yield "closed, voided", await standing.shown()


async def _own_match(inn, card, seats):
    """A lobby, the start, the middle, the last move and the end, with a crowd where one can be."""
    name = await put(inn, read_card(CARDS[card]))
    bets = (await inn.read(catalogue.game_named, name)).bets
    match = await inn.open(GUESTS[0], name, 5, seats=seats, bet=bets[0] or None)
    for number, user in enumerate(GUESTS[1:seats], 1):
        if number == 7:
            for side, backer in enumerate(GUESTS[8:12]):
                match = await inn.back(backer, match.number, side, 2 + side)
        if number == seats - 1 > 4:
            yield f"{card}, lobby", match
        bet = bets[number % len(bets)] or None
        match = await inn.act(user, lobby.join, match.number, None, 5, bet)
    if match.view is None:
        match = await inn.act(GUESTS[0], lobby.start, match.number)
    played = [match]
    while match.is_open:
        seat = match.on_turn[0]
        moves = match.moves[seat]
        is_bold = len(played) % 3 and "roll" in moves
        played.append(
            match := await inn.move(GUESTS[seat], match, "roll" if is_bold else moves[-1])
        )
    moments = {0: "begun"} if seats > 5 else {}
    moments |= {1: "choosing"} if played[1:] and getattr(played[1].view, "rerolls_left", 0) else {}
    for at, moment in (moments | {len(played) // 2: "midway", len(played) - 1: "over"}).items():
        yield f"{card} for {seats}, {moment}", played[at]


async def own_pots(inn):
    for card, seats in (
        ("Arm Wrestling", 2),
        ("Poker Dice", 2),
        ("Poker Dice", 8),
        ("fistfuls", 8),
        ("signs", 3),
        ("Bones", 4),
        ("Pig", 8),
        ("fortunes", 2),
        ("Deathroll", 2),
        ("Last One Upright", 8),
        ("Round the Well", 5),
        ("own dice", 4),
    ):
        async for shown in _own_match(inn, card, seats):
            yield shown
    inn.dice.load(*[9] * 24, 20)
    match = await seated(inn, "Arm Wrestling", GUESTS[:8])
    for user in [*GUESTS[:8] * 3, GUESTS[0]]:
        match = await inn.move(user, match, "throw")
    yield "eight tied", match
    yield "tie-break over", await inn.idle_to_the_end(match)


async def own_banks(inn):
    for card, seats in (
        ("Over and Under", 1),
        ("Crown and Anchor", 6),
        ("Beat the Barkeep", 1),
        ("coins", 2),
        ("wheel", 6),
        ("Fifteen", 1),
        ("Fifteen", 2),
        ("Fifteen", 6),
        ("long way", 6),
    ):
        async for shown in _own_match(inn, card, seats):
            yield shown


async def tables_of_their_own(inn):
    for card in ("Over and Under", "wheel", "five bets", "Fifteen"):
        standing = Standing(inn, await put(inn, read_card(CARDS[card])))
        await standing.open(dealer=DEALER)
        await standing.bank(GUESTS[11], cut=10)
        yield f"{card}, empty", (shown := await standing.shown())
        for is_next_round in (False, True):
            for number, user in enumerate(GUESTS[:6]):
                place, seen = number % len(shown.game.bets), await standing.seen()
                await inn.act(user, betting.bet, standing.number, 5, seen, place)
            if not is_next_round:
                await standing.call(DEALER)
        if (shown := await standing.shown()).in_hand:
            yield f"{card} in hand", shown
        while match := (shown := await standing.shown()).in_hand:
            await _next_move(inn, match)
        yield f"{card} over", shown
        await standing.close()


async def rules(inn):
    house, _ = await inn.read(settings.house_rules)
    for name, text in BOOK.items():
        offer = await inn.read(offers.offer_at, CHANNEL, await put(inn, read_card(text)))
        yield name, rules_card(offer, house)


async def honours(inn):
    champion, veteran, newcomer = GUESTS[:3]
    for user in (champion, champion, *GUESTS[1:8]):
        await throw(inn, user, 5 if user == champion else 10)
    await throw(inn, newcomer, wins=False)
    asked = await inn.ask(GM, CLOSING, "The Long Winter")
    yield "season's preview", leaderboard_cards.season_preview(asked.plan, Currency())
    await inn.confirm(GM, CLOSING, asked)
    (summary,) = await inn.empty_outbox(outbox.SEASON)
    yield "season", leaderboard_cards.season_post(summary, Currency(), names=True)
    board = await inn.read(leaderboard, "wins", "The Long Winter")
    yield "leaderboard", leaderboard_cards.leaderboard_card(board, Currency())
    inn.now += 30 * 86400
    await inn.engine.write(SERVER, decorate, champion, ["Midwinter Darts"], ["wager", "darts"])
    cups = [f"The Great Wheel of the Windward Mountains, year {year}" for year in range(500)]
    games = [f"Wandering Wyvern of Windward {number}" for number in range(55)]
    await inn.engine.write(SERVER, decorate, veteran, cups, games)
    for number, user in enumerate((champion, veteran, newcomer, DEALER)):
        yield f"profile {number}", profile_cards.profile_card(await profile_of(inn, user))
    career = await profile_of(inn, veteran)
    yield "all titles", profile_cards.titles_card(career, 0)
    yield "all games", profile_cards.games_card(career, 0)


def _field(count):
    rest = {"short": "", "two-word": " Ravenmoor", "longest": " of the Windward Mountains"}
    more = [(name + rest[_CHOSEN])[:32] for name in MORE_NAMES.split()]
    return [*(each.name for each in (*GUESTS, DEALER)), *more][:count]


async def _tournament(inn, title, names, name):
    count, options = len(names), {"fee": 10, "prize": 2500, "split": "60/30/10"}
    cup = await Cup.open(inn, name=name, seats=max(count, 8), **options)
    for number, each in enumerate(names):
        await cup.enter(guest(100 * cup.number + number)._replace(name=each))
    yield f"{title}, lobby", await cup.shown()
    await inn.act(GM, organising.start, cup.number)
    shown = await cup.shown()
    yield f"{title}, begun", shown
    yield f"{title}, midway", played(shown, count * 3 // 8, forfeits=count > 3)
    if count > 16:
        yield f"{title}, late", played(shown, count - 10)
    yield f"{title}, over", played(shown, count)


async def tournaments(inn):
    await inn.give(GM, 1000)
    cup = await Cup.open(inn, 0, "wager", name="The Joust", referee=DEALER, pace="posts")
    yield "empty lobby", await cup.shown()
    await cup.cancel()
    yield "lobby called off", await cup.shown()
    is_longest = _CHOSEN == "longest"
    name = "The Great Midwinter Tourney of the Windward Vale" if is_longest else "The Autumn Cup"
    fields = {f"field of {count}": _field(count) for count in (3, 5, 16, 33, 64)}
    for title, names in (fields | {"scripts": SCRIPTS.split(",")}).items():
        async for shown in _tournament(inn, title, names, name):
            yield shown


async def _give_portraits(inn):
    portrait = BytesIO()
    Image.new("RGB", (160, 160), "teal").save(portrait, "WEBP")
    await inn.act(GM, settings.set_up, {"dealer_portrait": portrait.getvalue()}, None)
    for user in (*GUESTS[:2], DEALER):
        await inn.act(user, characters.set_portrait, portrait.getvalue(), None)


# The preview shows 50 messages at most, so the gallery has several rooms.
ROOMS = {
    "banks": (craps, blackjack, tables),
    "pots": (darts, splendarr, teams, wagers, namesakes),
    "own-banks": (own_banks, tables_of_their_own, rules),
    "own-pots": (own_pots, honours),
    "tournaments": (tournaments,),
}


async def boards(room, pictures, currency):
    async with Inn("gallery.db") as inn:
        await _give_portraits(inn)
        for user in GUESTS:
            await inn.give(user, 1000)
        await inn.act(GM, settings.set_rule, "currency", currency)
        for scene in ROOMS[room]:
            async for moment, shown in scene(inn):
                if isinstance(shown, TournamentView):
                    shown = tournament.render(shown, pictures=pictures)
                elif not isinstance(shown, Card):
                    render = table.render if isinstance(shown, TableView) else frame.render
                    shown = render(shown, NARRATOR, pictures=pictures)
                yield f"{scene.__name__}: {moment}", shown


def main():
    """The first argument is a room. Names go to `boards.txt`, in the order of the messages."""
    furnish = demo._furnish

    async def furnish_with_boards(env):
        channel, viewers = await furnish(env)
        currency = LONGEST_CURRENCY_NAME if "--long-currency" in sys.argv else "mina"
        shown = boards(sys.argv[1], "--no-pictures" not in sys.argv, currency)
        cards = {name: card async for name, card in shown}
        for card in cards.values():
            await env.bot.get_channel(channel.id).send(**card.as_new())
        Path("boards.txt").write_text("\n".join(cards), encoding="utf-8")
        return channel, viewers

    demo._furnish = furnish_with_boards
    demo.demo(Config(), None, open_browser=False)


if __name__ == "__main__":
    main()
