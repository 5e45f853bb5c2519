"""What a GM is shown of a card: its preview, its faults, and the card itself."""

from bot.engine.admin.own_games import NewGame, Removal, Removed
from bot.engine.core.confirmations import Asked
from bot.engine.matches.wagering.by_game import wagering_of
from bot.facts import Fact
from bot.games import title_of
from bot.games.banked import BankedGame
from bot.money import Currency
from bot.text import counted, isolated, listed_in_part
from bot.ui import button_ids as ids
from bot.ui.boards.games import game_board
from bot.ui.boards.stakes import in_full
from bot.ui.card import GREY, PRIMARY, SUCCESS, Card, button, length
from bot.ui.cards.guide_cards import gains_by_bet, heading
from bot.ui.stories.sample import sample_game
from bot.wording import command_for, say

_SAMPLE_LINES = 6
_MOST_NAMED = 5


def preview(asked: Asked[NewGame], currency: Currency) -> Card:
    plan, about = asked.plan, asked.preview.id
    game, board = plan.game, game_board(plan.game)
    stakes = in_full(wagering_of(game).offer(game, plan.rules, False), currency)
    card = Card(f"### {heading(game)}\n{board.how_to_play(plan.rules)}\n-# {stakes}", board.colour)
    effects = "\n".join([*_warning(plan), *_replacing(plan)])
    if isinstance(game, BankedGame):
        title = "**The player's edge**" + ", with best play" * bool(game.guest_buttons)
        card.divider().lines([title, *gains_by_bet(game, plan.rules)], spare=length(effects) + 200)
    sample = _abridged(sample_game(game, plan.rules), card.room - length(effects))
    card.divider().text(sample).text(effects)
    confirm, edit = button("Confirm", ids.AddGame("yes", about), SUCCESS), ids.EditCard(about)
    return card.buttons([confirm, button("Edit", edit), button("Cancel", ids.AddGame("no", about))])


def _abridged(sample: list[str], room: int) -> str:
    """Tell a sample game in that room. Lines go from its middle, so that its result stays."""
    for kept in range(_SAMPLE_LINES, 0, -1):
        first, left_out = kept // 2, len(sample) - kept
        cut = [*sample[:first], f"…{left_out:,} more lines…", *sample[first - kept :]]
        text = "\n-# ".join(["**A sample game**", *(cut if left_out > 1 else sample)])
        if length(text) <= room:
            return text
    return ""


def _warning(plan: NewGame) -> list[str]:
    game = plan.game
    if not isinstance(game, BankedGame):
        return []
    winning = [isolated(bet) for bet in game.bets if game.odds(plan.rules, bet).gain > 0]
    is_every_bet = len(winning) == len(game.bets)
    which = "" if is_every_bet else f" by betting on {listed_in_part(winning, _MOST_NAMED, 'or')}"
    warning = (
        f"⚠️ **Players win in the long run**{which}, and there is no limit on rounds, so they can "
        "make as much as they like. Press Edit to pay less."
    )
    return [warning] if winning else []


def _replacing(plan: NewGame) -> list[str]:
    if not plan.replaces:
        return []
    fate = "will close" if plan.closes_tables else "will follow it from the next round"
    tables = f" {counted(plan.tables, 'open table')} {fate}." if plan.tables else ""
    replaces = f"This **replaces** the card of {plan.game.title}. Open matches keep the old one."
    return [f"{replaces}{_in_tournaments(plan.tournaments)}{tables}"]


def _in_tournaments(count: int) -> str:
    return f" {counted(count, 'open tournament')} will keep the old card to the end." * bool(count)


def refused(why: Fact, preview_id: int, currency: Currency) -> Card:
    card = Card(f"{say(why, currency)}\n-# Your card is kept: press Edit.", GREY)
    return card.buttons([button("Edit", ids.EditCard(preview_id), PRIMARY)])


def added(plan: NewGame) -> Card:
    game = plan.game
    return Card(
        f"**{heading(game)}** is ready. Anybody can play it with `{command_for(game.name)}`, and "
        f"`/gm table open game:{game.name}` gives it a table.",
        game_board(game).colour,
    )


def _fenced(text: str) -> str:
    return f"```\n{text}\n```"


def _going_on(plan: Removal) -> str:
    return f"Matches in play go on.{_in_tournaments(plan.tournaments)}"


def removal(plan: Removal, currency: Currency) -> Card:
    tables = f"{counted(plan.tables, 'table')} will close, and any bets on a next round go back."
    openings = f"{counted(plan.openings, 'planned opening')} will be cancelled."
    parts = [tables] * bool(plan.tables) + [openings] * bool(plan.openings)
    return Card(f"### Remove {title_of(plan.name)}?\n{' '.join(parts)} {_going_on(plan)}")


def removed(done: Removed) -> Card:
    plan = done.plan
    parts = [f"Removed **{title_of(plan.name)}**."]
    parts += [f"{counted(plan.tables, 'table')} closed."] * bool(plan.tables)
    parts += [f"{counted(plan.openings, 'planned opening')} cancelled."] * bool(plan.openings)
    return Card(f"{' '.join(parts)} {_going_on(plan)} Its card was:\n{_fenced(plan.card)}", GREY)


def as_written(name: str, text: str, back: ids.ButtonId) -> Card:
    how = "-# A GM can paste this into `/gm game add`, on any server."
    card = Card(f"### {title_of(name)}: its card\n{_fenced(text)}\n{how}")
    return card.buttons([button("How to play", back)])
