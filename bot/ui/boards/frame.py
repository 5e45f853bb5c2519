"""Putting a board together: heading, dealer, play, money, clock and buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.matches.view import Place, Scene
from bot.games.game import DEALER, BankedRules, Outcome
from bot.money import stake_range
from bot.store.records import Person, Status
from bot.text import listed, moment, plain
from bot.ui.boards import board_for, controls, money
from bot.ui.boards.board import Board, Play, bold, short
from bot.ui.card import GREY, Card, fit
from bot.ui.narration import Narrator

_LONGEST_PAYOUTS = 1800  # keeps a board with a great crowd to a few screens
_ENDINGS = {Status.VOID: "**Voided by a GM.**", Status.CANCELLED: "**Called off.**"}


def title(scene: Scene) -> str:
    return f"{scene.game.title} #{scene.number}"


def render(scene: Scene, narrator: Narrator, *, pictures: bool = True) -> Card:
    """Draws, so call it off the event loop."""
    board = board_for(scene.game.name)
    play = _play(scene, board)
    is_struck_out = scene.status in _ENDINGS
    card = Card(colour=GREY if is_struck_out else board.colour)
    heading = f"### {board.emoji} {title(scene)}{' · voided' * (scene.status == Status.VOID)}"
    header = _joined([heading, _terms(scene), _voice(scene, board, play, narrator)])
    card.text(header, scene.dealer.portrait if pictures else None, scene.dealer.name)
    if pictures and play.picture and not is_struck_out:
        card.picture(f"{scene.game.name}.png", play.picture(), play.alt_text)
    featured = _featured(scene)
    card.text("\n".join(play.lines).strip(), featured.portrait if pictures else None, featured.name)
    status = _status(scene, board)
    room = min(card.room - 2 * len(status) - 10, _LONGEST_PAYOUTS)
    amounts, _ = fit(_money(scene, board), room, "…and {count} more, all listed under Receipt.")
    card.divider().text(_joined([amounts, status]))
    for row in controls.rows(scene, board):
        card.buttons(row)
    if scene.status == Status.LOBBY and scene.message_id is None and scene.opponent:
        card.pings = [user for user in [scene.opponent.user_id] if user]
    return card


def _joined(lines: list[str]) -> str:
    return "\n".join(filter(None, lines))


def _play(scene: Scene, board: Board) -> Play:
    if scene.status == Status.LOBBY and scene.terms:
        event = "full" if scene.is_full else "lobby"
        return Play(money.seats(scene, board), event)
    play = board.describe(scene) if scene.view else Play([])
    return replace(play, event="called_off", about=0) if scene.status in _ENDINGS else play


def _terms(scene: Scene) -> str:
    terms = scene.terms
    if terms is None:
        return ""
    if isinstance(scene.rules, BankedRules):
        limits = stake_range(terms.min_stake, terms.max_stake)
        return f"-# {'High stakes · ' * terms.high}{limits} · a win pays {scene.rules.payout}x"
    return f"-# {terms.max_stake:,} mina each" if terms.max_stake else "-# A friendly game"


def _voice(scene: Scene, board: Board, play: Play, narrator: Narrator) -> str:
    dealer = bold(short(scene.dealer))
    if scene.dealer.member_id:
        return f"{dealer} deals."  # a person's character speaks for itself
    event, is_lobby = play.event, scene.view is None
    if any(place.is_house for place in scene.at(play.about)):
        event = "house_plays" if scene.is_open else "house_won"
    name = short(scene.players[0].person) if is_lobby else board.side_name(scene, play.about)
    line = narrator.line(scene.game.name, event, plain(name), scene.number + scene.prompt)
    return f"{dealer}: “{line}”" if line else ""


def _featured(scene: Scene) -> Person:
    """Whose portrait to show: the guest on turn, or the winner, or else the opener."""
    guests = [place for place in scene.players if not place.is_house]
    chosen = [p for p in guests if p.seat in scene.on_turn or p.result == Outcome.WON]
    return (chosen or guests)[0].person


def _money(scene: Scene, board: Board) -> list[str]:
    if scene.status == Status.FINISHED:
        return money.payouts(scene)
    if scene.status == Status.CANCELLED:
        return [money.payout(place) for place in (*scene.players, *scene.crowd) if place.stake]
    if not scene.is_open or scene.terms is None:
        return []
    return (money.stakes(scene, board) if scene.view else []) + money.pools(scene, board)


def _status(scene: Scene, board: Board) -> str:
    if scene.status in _ENDINGS:
        return f"{_ENDINGS[scene.status]} {scene.remark}"
    if scene.deadline is None:
        return _absences(scene, board)
    until = moment(scene.deadline)
    if scene.status == Status.LOBBY:
        opener = bold(short(scene.players[0].person))
        waiting = f"Waiting for {opener} to start" if scene.is_full else "Waiting for guests"
        return _joined([scene.remark, f"⏳ {waiting}. The lobby closes {until}."])
    if scene.terms is None:
        return f"This match is damaged. Every stake comes back {until}."
    people = [seat for seat in scene.on_turn if seat in scene.moves and seat not in scene.away]
    to_do = "deal" if people == [DEALER] else "play"
    turn = (
        f"⏳ {_names(scene, board, people)} to {to_do}. Time runs out {until}."
        if people
        else "⏳ The dealer plays…"
    )
    return _joined([turn, _absences(scene, board)])


def _names(scene: Scene, board: Board, seats: Sequence[int]) -> str:
    sides = [short(scene.dealer) if s == DEALER else board.side_name(scene, s) for s in seats]
    return listed([bold(side) for side in sides])


def _absences(scene: Scene, board: Board) -> str:
    """So that nobody wonders who pressed their button."""
    lines = []
    if late := [seat for seat in scene.timed_out if seat not in scene.away]:
        lines.append(f"-# Time ran out for {_names(scene, board, late)}, so the bot moved.")
    if scene.away:
        away = _names(scene, board, scene.away)
        lines.append(f"-# Away: {away}. The bot plays for them meanwhile.")
    return _joined(lines)


def without_names(scene: Scene) -> Scene:
    """The same scene with no user's text in it, for when AutoMod objects."""

    def renamed(places: tuple[Place, ...], word: str) -> tuple[Place, ...]:
        return tuple(
            replace(place, person=replace(place.person, name=f"{word} {number}"))
            for number, place in enumerate(places, 1)
        )

    return replace(
        scene,
        players=renamed(scene.players, "Player"),
        crowd=renamed(scene.crowd, "Backer"),
        dealer=replace(scene.dealer, name="The dealer"),
        opponent=replace(scene.opponent, name="a guest") if scene.opponent else None,
    )
