"""`/help`: a short first screen, and a page for each topic."""

import re
from collections.abc import Mapping, Sequence

from bot.games import BUILT_IN
from bot.money import MINA, Currency
from bot.settings.house_rules import HouseRules
from bot.store.records.people import Person
from bot.text import duration
from bot.ui import button_ids as ids
from bot.ui.boards.games import BOARDS
from bot.ui.card import PRIMARY, SECONDARY, Card, button
from bot.ui.cards.guide_cards import GAMES_TOPIC, with_games

FIRST_SCREEN = "start"
_COMMAND = re.compile(r"`/(([a-z]+)[a-z ]*)`")


class Topic:
    def __init__(self, label: str, title: str, *lines: str) -> None:
        self.label, self.title, self.lines = label, title, lines


def topics(house: HouseRules, currency: Currency) -> dict[str, Topic]:
    allowance = currency.amount(int(house.stipend_mina * MINA))
    turn_seconds = house.post_turn_seconds if house.pace == "posts" else house.turn_seconds
    betting_seconds = house.post_turn_seconds if house.pace == "posts" else house.betting_seconds
    return {
        GAMES_TOPIC: Topic(
            "Games",
            "The games",
            *(f"{BOARDS[name].emoji} `/{name}` {BOARDS[name].summary}" for name in BUILT_IN),
            f"You have {duration(turn_seconds)} for a move, and then the bot plays "
            "for you. `/resume` brings a buried board back.",
            "Press a game for its rules and odds.",
        ),
        "tables": Topic(
            "Tables",
            "Standing tables",
            "A craps or blackjack table runs round after round on one board.",
            "- Press a **Bet** to be in the next round, with up to five others.",
            f"- The round begins {duration(betting_seconds)} after the first bet. It begins "
            "at once if the last round's guests have all bet again, or one presses **Roll** or "
            "**Deal**. Where a person deals, they begin it.",
            "- **Take back** withdraws a bet until then.",
            "- Nothing is staked without a press. To leave, stop pressing.",
            "- The board follows the talk down the channel, as each round ends.",
        ),
        "posts": Topic(
            "By post",
            "Playing by post",
            "For a scene that moves a post at a time, add `pace:posts` to a game's command.",
            f"- The clock is slow: {duration(house.post_turn_seconds)} for a move.",
            "- Each move leaves a line in the scene, and pings whoever is next.",
            "- `/character use` with `here:true` keeps a character for this channel or thread.",
        ),
        "purse": Topic(
            "Purse",
            "Your purse",
            "- `/balance` shows it, to you alone.",
            "- `/history` lists what came and went.",
            "- `/pay` hands some to another character.",
            "- `/menu` buys a drink, for you or a friend, where a tavern serves any.",
            "- `/leaderboard` ranks by purse, wins or titles.",
            f"- `/stipend` claims {allowance}, and any wages that your roles earn."
            if house.stipend_mina
            else "- `/stipend` collects any wages that your roles earn.",
        ),
        "characters": Topic(
            "Characters",
            "Your characters",
            "Each has a purse of their own.",
            "- `/character rename` names yours.",
            "- `/character portrait` gives them a face.",
            "- `/character create` adds another.",
            "- `/character use` switches. With `here:true`, it holds for this scene alone.",
            "- `/character claim` takes yours from the GM's roster.",
            "- `/profile` shows their titles, wins and losses.",
            "- `/character list` shows them all.",
        ),
        "dice": Topic(
            "Stories",
            "Stories and dice",
            "- `/match`, or a board's **Receipt**, tells how a match went.",
            "- `/recap` sums up this channel's last hours.",
            "- `/verify` checks that a match's dice were fair.",
            "- `/roll` throws dice for anything else, such as `4d6k3`.",
        ),
        "limits": Topic(
            "Limits",
            "Looking after yourself",
            "- `/limit break` locks you out of betting for a while.",
            "- `/limit loss` caps what you can lose, counted from your best point in the last "
            "24 hours: up 30 with a cap of 10, you can lose 10.",
            "- `/privacy export` gives you your data.",
            "- `/privacy forget` erases it.",
        ),
        "staff": Topic(
            "Staff",
            "Dealing, banking and tournaments",
            "For GMs, and members with the staff role:",
            "- `/table deal` starts a shift as dealer.",
            "- **Hold** stops your clock for up to 30 minutes, while you write.",
            "- `/table bank` offers your character's purse as the bank.",
            "- `/table leave` ends both.",
            "- `/tournament` opens a knockout, for a pot and a title.",
            "\n**For a tavern's keyholders**",
            "- `/tavern show` has its till and takings, and a button for each chore.",
            "- `/tavern dealer` gives its dealer a name, a portrait and lines.",
        ),
        "gms": Topic(
            "GMs",
            "Running the tavern",
            "**Moving in**",
            "- `/gm setup` comes first.",
            "- `/gm import` reads your spreadsheet: characters, balances, and players' "
            "Discord usernames.",
            "- `/gm character unclaimed` answers claims.",
            "- `/gm table open` opens a table here.",
            "- `/gm game add` adds a dice game of your own.",
            "- `/gm rules` shows what you can change.",
            "\n**Settling a dispute**",
            "- `/gm history` shows where a member's money went, and `/match` how a match did.",
            "- `/gm void` reverses a match, and `/gm undo` a payment.",
            "- `/gm grant` and `/gm take` mend the rest.",
        ),
    }


def help_card(
    name: str,
    house: HouseRules,
    dealer: Person,
    currency: Currency,
    commands: Mapping[str, int],
    own_games: Sequence[str] = (),
) -> Card:
    """Show that topic, or else the first screen. `commands` has Discord's id for each command."""
    every = topics(house, currency)
    if (topic := every.get(name)) is None:
        purse = currency.amount(int(house.starting_mina * MINA))
        welcome = f"### 🍺 Welcome to the Alehouse\nYou start with {purse} of play money."
        card = Card().text(welcome, dealer.portrait, dealer.name)
        lines = [
            "Pick a game, name a `stake`, and press the buttons on its board.",
            *(f"{BOARDS[game].emoji} `/{game}`" for game in BUILT_IN),
            *["🍻 `/play` for this server's own games"] * bool(own_games),
            "At an open table, press **Bet**, and then **Roll** or **Deal** to begin.",
            "`/rules` explains each game, and `/balance` shows your purse.",
        ]
        return card.text(_clickable(lines, commands)).buttons(
            button(each.label, ids.Help(key), PRIMARY if key == GAMES_TOPIC else SECONDARY)
            for key, each in every.items()
        )
    card = Card(_clickable([f"### {topic.title}", *topic.lines], commands))
    if name == GAMES_TOPIC:
        with_games(card, own_games)
    return card.buttons([button("Back", ids.Help(FIRST_SCREEN))])


def _clickable(lines: list[str], commands: Mapping[str, int]) -> str:
    """Join lines, making a mention of each command whose id, or whose group's id, is known."""

    def mention(found: re.Match[str]) -> str:
        return f"</{found[1]}:{commands[found[2]]}>" if found[2] in commands else found[0]

    return _COMMAND.sub(mention, "\n".join(lines))
