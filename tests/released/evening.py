"""An evening in simcord, which leaves waiting each button, menu and form that release 3 added.

Each is kept under the name by which a test asks for it, and has guests of its own. The next
release puts its own `PARTS` in place of these.
"""

import itertools
from unittest.mock import patch

from bot.games.own.book import BOOK
from tests.released.replay import BRYNJA, KEEPER, THRAIN, TOM, WREN, Replay, guest

ANVIL = "The Anvil"
OWN_GAMES = ("Over and Under", "Crown and Anchor", "Poker Dice", "Pig", "Deathroll")


class Evening(Replay):
    def __init__(self):
        super().__init__([])
        self.kept, self.receipts = {}, {}

    def keep(self, name, message, custom_id):
        owner = (
            int(message.stored.interaction_metadata["user"]["id"]) if message.is_private else None
        )
        about = {"id": message.id, "private_to": owner, "buttons": {}, "options": {}}
        self.kept.setdefault(message.id, about)["buttons"][name] = custom_id

    def keep_button(self, name, message, label=None):
        self.keep(name, message, message.buttons[label or name])

    def keep_option(self, name, message, words=""):
        """The first option that has these words."""
        menu, value = next(each for label, each in message.options.items() if words in label)
        self.keep(name, message, menu)
        self.kept[message.id]["options"][name] = value

    async def keep_form(self, name, user, message, label):
        await self.tap(user, message, label)
        self.keep(
            name, message, self.tavern.requests("POST", "callback")[-1].json["data"]["custom_id"]
        )

    def keep_answers(self, name, previews, yes="Confirm"):
        """The first is for confirming, and the second for cancelling."""
        self.keep_button(f"{name}: yes", previews[0], yes)
        self.keep_button(f"{name}: no", previews[1], "Cancel")

    async def keep_receipt(self, name, card):
        (file,) = [each for each in card.files if each.endswith(".json")]
        self.receipts[f"receipt-{name}.json"] = await card.download(file)

    def real_dice(self):
        return patch.object(self.tavern.bot.engine, "roll", None)

    async def tap(self, user, message, label):
        return await self.member(user).press(message, label)

    async def upload(self, *rows):
        return await self.slash(KEEPER, "gm import", file=("sheet.csv", "\n".join(rows).encode()))

    async def card(self, text):
        return await self.slash(KEEPER, "gm game add", file=("card.txt", text.encode()))

    async def match(self, game, first):
        """Between that guest and the next."""
        board = await self.slash(guest(first), "play", game=game, stake=10, seats=2)
        await self.tap(guest(first + 1), board, "Join")
        return board

    async def cup(self, name, entrants, *, drawn=True):
        board = await self.slash(KEEPER, "tournament", game="darts", name=name, fee=10)
        for user in entrants:
            await self.tap(user, board, "Enter")
        if drawn:
            await self.tap(KEEPER, board, "Start")
        return self.bracket(name)

    def bracket(self, name):
        """It moves down the channel at each call."""
        boards = [each for each in self.tavern.messages() if "The draw" in each.buttons]
        return next(each for each in reversed(boards) if name in each.text)


def guests(first, count):
    return [guest(first + each) for each in range(count)]


async def set_up(evening):
    """All of the evening is in Brynja's tavern, to which Thráin has a key."""
    slash, tavern = evening.slash, evening.tavern
    await slash(KEEPER, "gm setup", role=evening.gm_role, log_channel=evening.log_channel)
    await slash(KEEPER, "gm set", setting="time_zone", value="Europe/London")
    await slash(WREN, "pay", member=evening.member(TOM), amount=2.5, note="for the ale")
    owner = evening.member(BRYNJA)
    await slash(KEEPER, "gm tavern open", name=ANVIL, owner=owner, channel=tavern.channel)
    await slash(KEEPER, "gm grant", member=owner, amount=1000)
    await slash(BRYNJA, "tavern deposit", amount=1000)
    await slash(BRYNJA, "tavern key", member=evening.member(THRAIN))
    await slash(BRYNJA, "tavern sell", item="Black Mead", price=2, about="As dark as the mine.")
    await slash(THRAIN, "tavern withdraw", amount=1, note="Candles")
    for name in OWN_GAMES:
        await evening.tap(KEEPER, await evening.card(BOOK[name]), "Confirm")


async def let_a_dealer_go_away(evening):
    """Every later clock is a day long, so that none runs out under a test."""
    slash = evening.slash
    await slash(KEEPER, "gm set", setting="turn_seconds", value="30")
    table = await slash(KEEPER, "gm table open", game="craps", dealer=evening.member(KEEPER))
    for _ in range(2):
        evening.tavern.dice.load(1, 1)
        await evening.tap(guest(1), table, "Bet 10")
        await evening.tavern.wait(40)
    evening.keep_button("I'm back", table)
    for setting in ("turn_seconds", "betting_seconds", "lobby_seconds"):
        await slash(KEEPER, "gm set", setting=setting, value="1 day")


async def win_honours(evening):
    name, entrants = "The Spring Cup", (BRYNJA, THRAIN, WREN)
    with evening.real_dice():
        await evening.cup(name, entrants)
        for user in itertools.cycle(entrants):
            bouts = [each for each in evening.tavern.messages() if "Throw" in each.buttons]
            if "Ready" not in (cup := evening.bracket(name)).buttons:
                break
            await (
                evening.tap(user, bouts[0], "Throw") if bouts else evening.tap(user, cup, "Ready")
            )
        await evening.keep_receipt("draw", await evening.tap(TOM, cup, "The draw"))
        board = await evening.slash(guest(2), "play", game="Over and Under", stake=5, bet="Over")
        await evening.keep_receipt("own-game", await evening.tap(TOM, board, "Receipt"))
    await evening.tap(KEEPER, await evening.slash(KEEPER, "gm season", name="Spring"), "Confirm")


async def play_own_games(evening):
    slash, tap, dice = evening.slash, evening.tap, evening.tavern.dice
    table = await slash(KEEPER, "gm table open", game="Over and Under")
    evening.keep_button("bet on", table, "Seven")
    table = await slash(KEEPER, "gm table open", game="Crown and Anchor")
    evening.keep_option("bet menu", table, "Heart")
    dice.load(1, 1, 2, 3, 4, 6)  # the first says who begins
    board = await evening.match("Poker Dice", 10)
    await tap(guest(10), board, "Throw")
    evening.keep_option("pick", board)
    dice.load(1)
    evening.keep_button("own move", await evening.match("Deathroll", 12), "Throw")
    rules = await slash(TOM, "rules")
    evening.keep_option("rules menu", rules, "Pig")
    evening.keep_button("Card", await slash(TOM, "rules", game="Pig"))
    previews = [await evening.card(BOOK[name]) for name in ("Bones", "Round the Well")]
    evening.keep_answers("game", previews)
    preview = await evening.card(BOOK["Arm Wrestling"])
    evening.keep_button("edit card", preview, "Edit")
    await evening.keep_form("card form", KEEPER, preview, "Edit")


async def run_tables(evening):
    dealer = evening.member(KEEPER)
    table = await evening.slash(KEEPER, "gm table open", game="blackjack", dealer=dealer)
    await evening.tap(guest(21), table, "Bet 10")
    evening.keep_button("Hold", table)
    night = {"opens": "sat 8pm", "weekly": True, "minutes": 180}
    planned = await evening.slash(KEEPER, "gm table open", game="darts", **night)
    evening.keep_button("opening", planned, "Cancel")


async def keep_the_tavern(evening):
    slash, tap = evening.slash, evening.tap
    screen = await slash(BRYNJA, "tavern show")
    for label in ("Pay in", "Statement"):
        evening.keep_button(label, screen)
    evening.keep_button("edit dealer", screen, "Dealer")
    for name, label in (("menu form", "Menu"), ("dealer form", "Dealer")):
        await evening.keep_form(name, BRYNJA, screen, label)
    statement = await tap(BRYNJA, screen, "Statement") or screen
    evening.keep_button("back to the tavern", statement, "Back")
    evening.keep_option("menu", await slash(guest(30), "menu"), "Black Mead")
    orders = [await slash(user, "menu", item="Black Mead") for user in guests(31, 2)]
    evening.keep_answers("order", orders, "Order")
    closings = []
    for name, user in zip(("The Cellar", "The Loft"), guests(33, 2), strict=True):
        await slash(KEEPER, "gm tavern open", name=name, owner=evening.member(user))
        await slash(user, "tavern deposit", amount=40, tavern=name)
        closings.append(await slash(KEEPER, "gm tavern close", name=name))
    evening.keep_answers("closing", closings)


async def pay_wages(evening):
    slash, everyone = evening.slash, evening.tavern.server.default_role
    await slash(BRYNJA, "tavern wage", role=everyone, amount=3, days=7)
    await slash(THRAIN, "stipend")
    await slash(KEEPER, "gm wage", role=evening.gm_role, amount=5)
    short = await slash(guest(40), "pay", member=evening.member(TOM), amount=101)
    evening.keep_button("Collect", short)
    books = await slash(KEEPER, "gm books")
    evening.keep_button("Wages", books)
    evening.keep_option("wage menu", await evening.tap(KEEPER, books, "Wages") or books)


async def hold_tournaments(evening):
    cup, tap, keeper = evening.cup, evening.tap, evening.member(KEEPER)
    board = await cup("The Open", guests(50, 2), drawn=False)
    for label in ("Enter", "Withdraw", "The draw"):
        evening.keep_button(label, board)
    evening.keep_button("Start", await cup("The Shield", guests(53, 3), drawn=False))
    board = await cup("The Plate", guests(56, 4))
    evening.keep_button("my bout", board, "Ready")
    evening.keep_button("call off", board, "Cancel")
    evening.keep_option("bout menu", board)
    evening.keep_button("Ready", await tap(guest(56), board, "Ready"))
    evening.keep_option("entrant menu", await tap(KEEPER, board, "Withdraw"), "Guest 59")
    board = await cup("The Vase", guests(60, 4))
    forfeits = []
    for number in (60, 61):
        menu = await tap(KEEPER, board, "Withdraw")
        forfeits.append(await keeper.choose(menu, f"Guest {number}") or menu)
    evening.keep_answers("forfeit", forfeits)
    boards = [await cup(name, guests(first, 3)) for name, first in (("Jug", 64), ("Horn", 67))]
    evening.keep_answers("calling off", [await tap(KEEPER, each, "Cancel") for each in boards])


async def look_after_the_cast(evening):
    slash, tap = evening.slash, evening.tap
    listed = [
        f"{name},{evening.member(user).actor.user.name},7"
        for name, user in zip(("Hilda", "Dáin", "Ulf"), guests(70, 3), strict=True)
    ]
    await tap(KEEPER, await evening.upload("Character,Player,Mina", *listed), "Confirm")
    await tap(guest(70), await slash(guest(70), "balance"), "Claim")
    evening.keep_button("Approve all matching", await slash(KEEPER, "gm character unclaimed"))
    requests = []
    for user in guests(71, 2):
        await slash(user, "help")
        await evening.confirm_command(user, "privacy forget")
        requests.append(evening.tavern.messages(evening.log_channel)[-1])
    evening.keep_button("rows left", requests[0], "Remove it")
    evening.keep_button("rows left: yes", await tap(KEEPER, requests[1], "Remove it"), "Confirm")


async def leave_previews(evening):
    for first in (80, 82):
        for user in guests(first, 2):
            await evening.slash(user, "pay", member=evening.member(TOM), amount=1)
    first, second = [
        await evening.upload("id,mina", *(f"{user},70" for user in guests(first, 2)))
        for first in (80, 82)
    ]
    evening.keep_button("import answer", first, "Set to the sheet")
    evening.keep_option("import focus", second, "Guest 83")
    evening.tavern.dice.load(1, 2)
    await evening.slash(guest(84), "play", game="Over and Under", stake=10, bet="Under")
    evening.keep_answers(
        "season", [await evening.slash(KEEPER, "gm season", name=name) for name in ("May", "June")]
    )


# Forgetting withdraws every preview, so the cast comes before any is left.
PARTS = (
    set_up,
    let_a_dealer_go_away,
    win_honours,
    look_after_the_cast,
    play_own_games,
    run_tables,
    keep_the_tavern,
    pay_wages,
    hold_tournaments,
    leave_previews,
)
