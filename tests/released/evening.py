"""An evening in simcord, which leaves waiting each button, menu and form that release 2 added.

Each is kept under the name by which a test asks for it, and has guests of its own.
"""

from tests.released.replay import BRYNJA, KEEPER, THRAIN, TOM, WREN, Replay, guest
from tests.support.components import walk


class Evening(Replay):
    def __init__(self):
        super().__init__([])
        self.kept = {}

    def keep(self, name, message, custom_id, **more):
        owner = (
            int(message.stored.interaction_metadata["user"]["id"]) if message.is_private else None
        )
        about = {"id": message.id, "private_to": owner, "buttons": {}}
        self.kept.setdefault(message.id, about)["buttons"][name] = custom_id
        self.kept[message.id] |= more

    def keep_button(self, name, message, label):
        self.keep(name, message, message.buttons[label])

    async def keep_form(self, name, user, message, label):
        await self.tap(user, message, label)
        self.keep(
            name, message, self.tavern.requests("POST", "callback")[-1].json["data"]["custom_id"]
        )

    def keep_answers(self, name, previews):
        """The first is for confirming, and the second for cancelling."""
        for preview, label in zip(previews, ("Confirm", "Cancel"), strict=True):
            self.keep_button(f"{name}: {label}", preview, label)

    async def tap(self, user, message, label):
        return await self.member(user).press(message, label)

    async def upload(self, *rows):
        return await self.slash(KEEPER, "gm import", file=("sheet.csv", "\n".join(rows).encode()))

    async def claim(self, number):
        """Guest 50 + N claims Stranger N. Gives its post in the log channel."""
        await self.slash(guest(50 + number), "character claim", name=f"Stranger {number}")
        return self.tavern.messages(self.log_channel)[-1]

    async def wager(self, first, *, begun=True):
        """Between that guest and the next, with Wren as its referee."""
        terms = {"title": "A race", "stake": 10, "referee": self.member(WREN)}
        board = await self.slash(guest(first), "wager", **terms)
        await self.tap(guest(first + 1), board, "Join")
        if begun:
            await self.tap(WREN, board, "Begin")
        return board


async def set_up(evening):
    tavern, keeper = evening.tavern, evening.member(KEEPER)
    await keeper.slash("gm setup", role=evening.gm_role, log_channel=evening.log_channel)
    for setting in ("turn_seconds", "betting_seconds"):  # so that no clock runs out under a test
        await keeper.slash("gm set", setting=setting, value="1 day")
    await keeper.slash("gm set", setting="currency", value="crown")
    await evening.slash(WREN, "pay", member=evening.member(TOM), amount=2.5, note="for the ale")
    tavern.dice.load(3, 4)
    await evening.slash(BRYNJA, "craps", stake=5, pace="posts")
    await evening.slash(BRYNJA, "character create", name="Ylva")
    await evening.slash(BRYNJA, "character use", name="Brynja", here=True)
    await evening.slash(BRYNJA, "verify", luck="a red moon")
    await evening.slash(THRAIN, "limit loss", mina=60)
    await keeper.slash("gm character hide", member=evening.member(THRAIN))


async def read_up(evening):
    guide = await evening.slash(TOM, "help")
    for label in guide.buttons:
        evening.keep_button(f"help: {label}", guide, label)
    evening.keep_button(
        "fine print", await evening.slash(KEEPER, "rules", game="craps"), "Fine print"
    )
    evening.keep_button("explain", await evening.slash(KEEPER, "gm rules"), "Explain each")
    board = await evening.slash(guest(0), "splendarr", stake=1)
    await evening.tap(guest(0), board, "Play the dealer")
    while "Receipt" not in board.buttons:
        await evening.tap(guest(0), board, "3 swords")
    evening.keep_button("story page", await evening.tap(TOM, board, "Receipt"), "Later")


async def leave_bars_to_lay(evening):
    board = await evening.slash(guest(16), "splendarr", stake=1)
    await evening.tap(guest(17), board, "Join")
    await evening.tap(guest(16), board, "Start")
    evening.keep_button("secret", board, "My bars")


async def take_wagers(evening):
    await evening.keep_form(
        "back form", guest(3), await evening.wager(1, begun=False), "Back Guest 2"
    )
    evening.keep_button("winner", await evening.wager(4), "Guest 5 wins")
    evening.keep_button("draw", await evening.wager(6), "Draw")
    rulings, concessions = [], []
    for first in (8, 10):
        rulings.append(await evening.tap(WREN, await evening.wager(first), f"Guest {first} wins"))
    for first in (12, 14):
        concessions.append(await evening.tap(guest(first), await evening.wager(first), "Concede"))
    evening.keep_answers("ruling", rulings)
    evening.keep_answers("concession", concessions)


async def run_tables(evening):
    table = await evening.slash(KEEPER, "gm table open", game="craps")
    await evening.tap(guest(20), table, "Bet 10")
    for label in ("Bet 20", "Other bet", "Take back"):
        evening.keep_button(label, table, label)
    await evening.keep_form("bet form", guest(23), table, "Other bet")
    await evening.slash(KEEPER, "table bank", game="blackjack", dealer_cut=10)
    table = await evening.slash(KEEPER, "table deal", game="blackjack")
    await evening.tap(guest(24), table, "Bet 10")
    evening.keep_button("Deal", table, "Deal")


async def look_after_the_cast(evening):
    crowd = [f"{guest(30)},Extra {number},,1" for number in range(30)]
    unclaimed = [f",Stranger {number},,{number}" for number in range(1, 21)]
    listed = f",Hilda,{evening.member(guest(31)).actor.user.name},7"
    sheet = await evening.upload("id,Character,Player,Mina", *unclaimed, listed, *crowd)
    await evening.tap(KEEPER, sheet, "Confirm")
    evening.keep_button("characters page", await evening.slash(guest(30), "character list"), "Next")
    evening.keep_button("claim", await evening.slash(guest(31), "balance"), "Claim")
    for number, label in ((1, "Approve"), (2, "Refuse")):
        await evening.claim(number)
        listing = await evening.slash(KEEPER, "gm character unclaimed")
        answers = [each for each in walk(listing.stored.components) if each.get("label") == label]
        evening.keep(label, listing, answers[-1]["custom_id"])
    evening.keep_button("unclaimed page", listing, "Next")
    await evening.slash(THRAIN, "character claim", name="Stranger 5")
    for number, label in ((7, "Approve"), (8, "Refuse")):
        evening.keep_button(f"call: {label}", await evening.claim(number), label)
    await evening.tap(KEEPER, await evening.claim(9), "Approve")  # they have yet to be told


async def leave_previews(evening):
    slash, retirements = evening.slash, []
    for user in (guest(40), guest(41)):
        for name in ("Sif", "Hob", "Pip"):
            await slash(user, "character create", name=name)
        retirements.append(await slash(user, "character retire", name="Sif"))
    evening.keep_answers("retirement", retirements)
    evening.keep_answers(
        "break", [await slash(guest(n), "limit break", hours=1000) for n in (42, 43)]
    )
    evening.keep_answers(
        "removal",
        [await slash(KEEPER, "gm character unclaimed", remove=f"Stranger {n}") for n in (3, 4)],
    )
    first, second = [await evening.upload("id,gold,crowns", f"{guest(n)},70,2") for n in (44, 45)]
    evening.keep_button("import: Confirm", first, "Confirm")
    menu, value = second.options["Balances from gold"]
    evening.keep("import menu", second, menu, option=value)


PARTS = (
    set_up,
    read_up,
    leave_bars_to_lay,
    take_wagers,
    run_tables,
    look_after_the_cast,
    leave_previews,
)
