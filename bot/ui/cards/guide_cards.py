"""The rules and limits in force."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from bot.engine.matches.offers import Offer
from bot.engine.matches.view import MatchView
from bot.games import BUILT_IN
from bot.games.banked import BankedGame, odds_of
from bot.games.game import AnyGame, Rules
from bot.money import Currency
from bot.settings.house_rules import HouseRules
from bot.text import isolated, listed, listed_in_part
from bot.ui import button_ids as ids
from bot.ui.boards.games import game_board
from bot.ui.boards.stakes import in_brief, in_full
from bot.ui.card import Button, Card, button, in_menus, menu
from bot.ui.names import named
from bot.wording import command_for

GAMES_TOPIC = "games"  # the page of `/help` that lists them
_MOST_NAMED = 6


def percent(share: Fraction, sign: str = "") -> str:
    return f"{float(share):{sign}.2%}".replace("-", "−")


def odds(game: AnyGame, rules: Rules, currency: Currency) -> str:
    """Put the odds in words. This can be slow the first time, so call it off the event loop."""
    if not isinstance(game, BankedGame):
        return game_board(game).odds()
    if len(game.bets) > 1:
        return "\n-# ".join(["What you gain in the long run:", *gains_by_bet(game, rules)])
    win, tie, gain = game.odds(rules, game.bets[0])
    exactly = (
        f" (exactly {win})"
        if win.denominator < 10**7
        else " with best play" * bool(game.guest_buttons)
    )
    return (
        f"You win {percent(win)} of rounds{exactly}{f', and tie {percent(tie)}' * bool(tie)}. "
        f"In the long run you {'win' if gain > 0 else 'lose'} about "
        f"{currency.stake(abs(round(100 * gain)))} "
        f"for every 100 staked ({percent(gain, '+')})."
    )


def gains_by_bet(game: BankedGame[Any, Any, Any], rules: Rules) -> list[str]:
    """A line for each different edge, naming the bets that have it."""
    bets = defaultdict(list)
    for bet in game.bets:
        bets[game.odds(rules, bet).gain].append(isolated(bet))
    lines = []
    for gain, names in sorted(bets.items(), reverse=True):
        which = "Every bet" if len(bets) == 1 else listed(names)
        exactly = f" ({str(gain).replace('-', '−')})" * (1 < gain.denominator < 10**5)
        lines.append(
            f"**{which}**: {percent(gain, '+')}{exactly}"
            if any(names)
            else f"{percent(gain, '+')}{exactly}"
        )
    return lines


def heading(game: AnyGame) -> str:
    return f"{game_board(game).emoji} {game.title}"


def with_games(card: Card, own_games: Sequence[str]) -> Card:
    """Add a button for each built-in game's rules, and menus for the server's own."""
    card.buttons(
        button(game.title, ids.Rules(name), emoji=game_board(game).emoji)
        for name, game in BUILT_IN.items()
    )
    for part, names in enumerate(in_menus(own_games)):
        invitation = "More of its games…" if part else "This server's own games…"
        card.buttons([menu(ids.RulesMenu(part), invitation, names, values=names)])
    return card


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
    stakes = in_full(offer.stakes, offer.currency)
    here = f"{stakes}{_where(offer, house)} {board.time_allowed(offer)}"
    game, example = offer.game, f"`{command_for(offer.game.name)} {board.example(offer)}`"
    chances = f"-# **Odds** · {odds(game, offer.rules, offer.currency)}"
    card.divider().lines([here.strip(), example, *chances.splitlines()])
    more = [button("Fine print", ids.FinePrint(game.name))] * bool(board.fine_print(offer.rules))
    more += [button("Card", ids.ShowCard(game.name))] * bool(game.definition)
    return card.buttons([*more, _other_games()])


def match_rules_card(match: MatchView, has_card: bool) -> Card:
    """The rules that a match opened with, whatever has become of its game."""
    board, number = game_board(match.game), match.number
    assert match.terms and match.stakes
    card = Card(f"### {board.emoji} {match.title}\n{board.how_to_play(match.rules)}", board.colour)
    stakes = "" if match.billing else in_full(match.stakes, match.currency)
    here = f"{stakes} {board.time_allowed(match.terms)}"
    chances = f"-# **Odds** · {odds(match.game, match.rules, match.currency)}"
    card.divider().lines([*filter(None, [here.strip()]), *chances.splitlines()])
    fine_print = button("Fine print", ids.MatchRules(number, "fine-print"))
    more = [fine_print] * bool(board.fine_print(match.rules))
    more += [button("Card", ids.MatchRules(number, "card"))] * has_card
    return card.buttons([*more, _other_games()])


def _other_games() -> Button:
    return button("Other games", ids.Help(GAMES_TOPIC))


def fine_print_card(of: Offer | MatchView) -> Card:
    board = game_board(of.game)
    text = f"### {heading(of.game)}: fine print\n{board.fine_print(of.rules)}"
    rules = ids.Rules(of.game.name) if isinstance(of, Offer) else ids.MatchRules(of.number)
    back = button("How to play", rules)
    return Card(text, board.colour).buttons([back, _other_games()])


def overview_card(offers: list[Offer], house: HouseRules) -> Card:
    lines = ["### The games here"]
    own = [offer.game.name for offer in offers if offer.game.definition]
    for offer in (each for each in offers if each.game.definition is None):
        terms = "Any agreed stake."
        if found := odds_of(offer.game, offer.rules):
            stakes = in_brief(offer.stakes, offer.currency)
            terms = f"{stakes} · {percent(found.gain, '+')} a bet on average."
        lines += [f"**{heading(offer.game)}**", f"-# {terms}{_where(offer, house)}"]
    if own:
        lines += [
            "**This server's own**",
            f"-# {listed_in_part([*map(isolated, own)], _MOST_NAMED)}",
        ]
    return with_games(Card("\n".join([*lines, "Press a game for its rules and odds."])), own)
