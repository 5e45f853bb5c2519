"""Moving a match along: one move, then whatever the bot plays, then the clock or the payout."""

from pydantic_core import to_json

from bot.dice import stream
from bot.engine.matches.match import Match
from bot.engine.matches.wagering import cuts
from bot.engine.matches.wagering.settlement import settle
from bot.games.game import DEALER, TAKE_BACK
from bot.store.records.matches import Status, Step


def phrases(match: Match) -> tuple[str, ...]:
    return tuple(wager.luck for wager in match.players if wager.luck)


def begin(match: Match) -> None:
    match.state = match.first_state()
    match.row.status = Status.PLAYING.value
    match.remark(None)
    cuts.note_dealer(match)
    lobby_timer = match.timer
    next_prompt(match)
    if lobby_timer and match.game.has_one_clock:
        match.timer = lobby_timer
        match.remind_in((lobby_timer.due_at - match.transaction.now) / 2)
    advance(match)


def play(match: Match, seat: int, move: str, member_id: int | None = None) -> None:
    row, luck, scripted = match.row, phrases(match), match.transaction.roll
    dice = []

    def roll(sides: int) -> int:
        face = scripted(sides) if scripted else stream.face(row.seed, luck, row.dice_rolled, sides)
        row.dice_rolled += 1
        dice.append((sides, face))
        return face

    others = [other for other in match.on_turn() if other != seat]
    match.state = match.game.play(match.state, seat, move, roll)
    _journal(match, seat, move, member_id, dice)
    # While another seat is still choosing, its buttons and its clock stand.
    if not others or set(others).isdisjoint(match.on_turn()):
        next_prompt(match)


def take_back(match: Match, seat: int) -> None:
    """Undo what the bot chose for an absent seat, where nobody has seen it yet."""
    state = match.game.take_back(match.state, seat)
    if state is not None:
        others = set(match.on_turn())
        match.state = state
        _journal(match, seat, TAKE_BACK, match.actor_id, [])
        if others.isdisjoint(match.on_turn()):
            next_prompt(match)


def _journal(
    match: Match, seat: int, move: str, member_id: int | None, dice: list[tuple[int, int]]
) -> None:
    row = match.row
    step = (row.moves_played, seat, move, member_id, to_json(dice).decode(), match.transaction.now)
    dealer_id = row.dealer_id if seat == DEALER else None
    match.new_steps.append(Step(row.server_id, row.number, *step, dealer_id))
    row.moves_played += 1


def play_idle(match: Match, seat: int) -> None:
    play(match, seat, match.game.idle_move(match.state, seat))


def next_prompt(match: Match) -> None:
    match.row.prompt += 1
    match.timer = None


def advance(match: Match, *, dealer_just_moved: bool = False) -> None:
    """Play on until a person is needed, the dealer pauses, or the match is over."""
    while waiting := match.on_turn():
        seat = next((seat for seat in waiting if not match.is_attended(seat)), None)
        if seat is None or (seat == DEALER and dealer_just_moved and match.terms.pace_seconds):
            if match.timer is None:
                wind_clock(match)
            return
        play_idle(match, seat)
        dealer_just_moved = dealer_just_moved or seat == DEALER
    outcomes = match.game.outcomes(match.state)
    assert outcomes is not None, "nobody is on turn in a game that is not over"
    settle(match, outcomes)


def change_dealer(match: Match) -> None:
    """Start the dealer's turn afresh, if it is one, since somebody else is now to take it."""
    if DEALER in match.on_turn():
        next_prompt(match)
        advance(match, dealer_just_moved=True)


def wind_clock(match: Match) -> None:
    if any(match.is_attended(seat) for seat in match.on_turn()):
        match.set_clock(match.parent.turn_seconds(match), remind=True)
    else:
        match.set_clock(match.terms.pace_seconds)
