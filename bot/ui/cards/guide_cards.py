"""The rules and limits in force."""

from fractions import Fraction

from bot.engine.matches.offers import Offer
from bot.games import BUILT_IN
from bot.games.banked import odds_of
from bot.games.game import AnyGame, Rules
from bot.money import Currency
from bot.settings.house_rules import HouseRules
from bot.ui import button_ids as ids
from bot.ui.boards.games import game_board
from bot.ui.boards.stakes import in_brief, in_full
from bot.ui.card import Button, Card, button
from bot.ui.names import named

GAMES_TOPIC = "games"  # the page of `/help` that lists them


def percent(share: Fraction, sign: str = "") -> str:
    return f"{float(share):{sign}.2%}".replace("-", "−")


def odds(game: AnyGame, rules: Rules, currency: Currency) -> str:
    """Put the odds in words. This can be slow the first time, so call it off the event loop."""
    found = odds_of(game, rules)
    if found is None:
        return game_board(game).odds()
    win, tie, gain = found
    exactly = f" (exactly {win})" if win.denominator < 10**7 else " with best play"
    return (
        f"You win {percent(win)} of rounds{exactly}{f', and tie {percent(tie)}' * bool(tie)}. "
        f"In the long run you {'win' if gain > 0 else 'lose'} about "
        f"{currency.stake(abs(round(100 * gain)))} "
        f"for every 100 staked ({percent(gain, '+')})."
    )


def heading(game: AnyGame) -> str:
    return f"{game_board(game).emoji} {game.title}"


def game_buttons() -> list[Button]:
    return [
        button(game.title, ids.Rules(name), emoji=game_board(game).emoji)
        for name, game in BUILT_IN.items()
    ]


def _where(offer: Offer, house: HouseRules) -> str:
    if house.tables_only and not offer.game.has_tables:
        return " It needs a GM's table here, of any game."
    if house.tables_only and offer.table is None:
        return " It needs a GM's table, and none is open here."
    if offer.table and offer.is_inherited:
        return f" These are the terms of the table in <#{offer.table.channel_id}>."
    staff = (offer.dealer, "deals"), (offer.bank, "banks")
    return "".join(f" {named(person)} {does}." for person, does in staff if person)


def rules_card(offer: Offer, house: HouseRules) -> Card:
    board = game_board(offer.game)
    card = Card(f"### {heading(offer.game)}\n{board.how_to_play(offer.rules)}", board.colour)
    here = f"{in_full(offer.stakes, offer.currency)}{_where(offer, house)} {board.here(offer)}"
    card.divider().text(
        f"{here.strip()}\n`/{offer.game.name} {board.example(offer)}`\n"
        f"-# **Odds** · {odds(offer.game, offer.rules, offer.currency)}"
    )
    more = [button("Fine print", ids.FinePrint(offer.game.name))]
    return card.buttons([*(more if board.fine_print(offer.rules) else []), _other_games()])


def _other_games() -> Button:
    return button("Other games", ids.Help(GAMES_TOPIC))


def fine_print_card(offer: Offer) -> Card:
    board = game_board(offer.game)
    text = f"### {heading(offer.game)}: fine print\n{board.fine_print(offer.rules)}"
    back = button("How to play", ids.Rules(offer.game.name))
    return Card(text, board.colour).buttons([back, _other_games()])


def overview_card(offers: list[Offer], house: HouseRules) -> Card:
    lines = ["### The games here"]
    for offer in offers:
        terms = "Any agreed stake."
        if found := odds_of(offer.game, offer.rules):
            stakes = in_brief(offer.stakes, offer.currency)
            terms = f"{stakes} · {percent(found.gain, '+')} a bet on average."
        lines += [f"**{heading(offer.game)}**", f"-# {terms}{_where(offer, house)}"]
    return Card("\n".join([*lines, "Press a game for its rules and odds."])).buttons(game_buttons())
