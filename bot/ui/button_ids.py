"""The id of every button and form, built and parsed here alone.

All that a press needs is in its id, so it works after any restart. The ids of buttons on public
boards must parse for ever: add templates, and never change one.
"""

import dataclasses
import re
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar, Literal, dataclass_transform

from pydantic import TypeAdapter, ValidationError

PREFIX = "ale:"
KINDS: dict[type["ButtonId"], str] = {}  # each with the fixed words that its ids begin with


@dataclass_transform(eq_default=False)
class ButtonId:
    template: ClassVar[str]

    def __init_subclass__(cls, template: str = "") -> None:
        # Only `__init__` is made, since each further method for so many classes slows a start.
        dataclasses.dataclass(eq=False, repr=False)(cls)
        if template:
            cls.template = PREFIX + template
            KINDS[cls] = cls.template.partition("{")[0]

    def __str__(self) -> str:
        return self.template.format_map(vars(self))


@cache
def _reader(kind: Any) -> tuple[re.Pattern[str], TypeAdapter[ButtonId]]:
    return re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^:]*)", kind.template)), TypeAdapter(kind)


def parse(custom_id: str) -> ButtonId | None:
    """Read an id, or give `None` for one that this version does not know."""
    fitting: list[type] = [kind for kind, start in KINDS.items() if custom_id.startswith(start)]
    for kind in fitting:
        pattern, adapter = _reader(kind)
        if found := pattern.fullmatch(custom_id):
            with suppress(ValidationError):
                return adapter.validate_python(found.groupdict())
    return None


# Matches


class OnMatch(ButtonId):
    match: int


class Join(OnMatch, template="join:{match}"): ...


class JoinSide(OnMatch, template="join:{match}:{seat}"):
    seat: int


class JoinForm(OnMatch, template="join-form:{match}"): ...


class Leave(OnMatch, template="leave:{match}"): ...


class Decline(OnMatch, template="decline:{match}"): ...


class Start(OnMatch, template="start:{match}"): ...


class Ready(OnMatch, template="ready:{match}"): ...


class Cancel(OnMatch, template="cancel:{match}"): ...


class PlayDealer(OnMatch, template="house:{match}"): ...


class Back(OnMatch, template="back:{match}:{seat}"):
    seat: int


class BackForm(Back, template="back-form:{match}:{seat}:{lineup}"):
    lineup: int


class Move(OnMatch, template="move:{match}:{prompt}:{move}"):
    prompt: int
    move: str


class PickMove(OnMatch, template="pick:{match}:{prompt}"):
    """A menu from which several things can be picked."""

    prompt: int


class SecretMove(Move, template="secret-move:{match}:{prompt}:{move}"): ...


class ComeBack(OnMatch, template="return:{match}"): ...


class Hold(OnMatch, template="hold:{match}"): ...


class Secret(OnMatch, template="secret:{match}"): ...


class AskToConcede(OnMatch, template="concede:{match}"): ...


class AskToRule(OnMatch, template="rule:{match}:{move}"):
    move: str


class PlayAgain(OnMatch, template="again:{match}"): ...


class Receipt(OnMatch, template="receipt:{match}"): ...


class StoryPage(OnMatch, template="story:{match}:{page}"):
    page: int


class LookBack(ButtonId, template="look-back"): ...


# Tables and rules


class PlayAtTable(ButtonId, template="table:{game}:{table}"):
    game: str
    table: int


class TableForm(PlayAtTable, template="table-form:{game}:{table}"): ...


class Rules(ButtonId, template="rules:{game}"):
    game: str


class FinePrint(Rules, template="fine-print:{game}"): ...


class ShowCard(Rules, template="card:{game}"): ...


class MatchRules(OnMatch, template="match-rules:{match}:{page}"):
    page: Literal["play", "fine-print", "card"] = "play"


class RulesMenu(ButtonId, template="rules-menu:{part}"):
    """A menu of the server's own games, or of part of them."""

    part: int


class CardForm(ButtonId, template="gm-card-form"): ...


class EditCard(ButtonId, template="gm-card-edit:{preview}"):
    preview: int


class Help(ButtonId, template="help:{topic}"):
    topic: str


# Pages


class History(ButtonId, template="history:{character}:{cursor}:{way}"):
    character: int
    cursor: int
    way: Literal["older", "newer"]


class GmHistory(History, template="gm-history:{character}:{cursor}:{way}"): ...


class GmLog(ButtonId, template="gm-log:{before}"):
    before: int


class TillsPage(ButtonId, template="gm-tills:{page}"):
    page: int


class MintWages(ButtonId, template="gm-wages"): ...


class EndMintWage(ButtonId, template="gm-wage-menu"):
    """Its values are roles' ids."""


class Collect(ButtonId, template="collect"): ...


class ExplainRules(ButtonId, template="gm-rules"): ...


class RenameInstead(ButtonId, template="rename-instead:{character}:{newcomer}"):
    character: int
    newcomer: int


class CharactersPage(ButtonId, template="characters:{page}"):
    page: int


class TablesPage(ButtonId, template="gm-tables:{page}"):
    page: int


class CancelOpening(ButtonId, template="gm-cancel-opening:{opening}"):
    opening: int


class UnclaimedPage(ButtonId, template="gm-unclaimed:{page}"):
    page: int


# Claims


class TitlesPage(ButtonId, template="titles:{character}:{page}"):
    character: int
    page: int


class GamesPage(ButtonId, template="games-played:{character}:{page}"):
    character: int
    page: int


class ClaimOwn(ButtonId, template="claim-own"): ...


class AnswerCall(ButtonId, template="gm-call-{answer}:{member}:{character}"):
    """A claim, answered from its post in the log channel."""

    answer: Literal["yes", "anyway", "no"]
    member: int
    character: int


class AnswerClaim(ButtonId, template="gm-claim-{answer}:{member}:{character}:{page}"):
    answer: Literal["yes", "anyway", "no"]
    member: int
    character: int
    page: int


class ApproveMatching(ButtonId, template="gm-claims-matching:{until}"):
    until: int  # in milliseconds: a claim that came later was not on the card


class AskToRemove(ButtonId, template="gm-rows-left:{entry}"):
    entry: int


# Confirm and Cancel


class Answer(ButtonId):
    answer: Literal["yes", "no"]
    about: int  # a preview

    @property
    def is_yes(self) -> bool:
        return self.answer == "yes"


class Concede(Answer, template="give-up-{answer}:{about}"): ...


class Ruling(Answer, template="ruling-{answer}:{about}"): ...


class Break(Answer, template="long-break-{answer}:{about}"): ...


class Forget(Answer, template="forget-{answer}:{about}"): ...


class Void(Answer, template="gm-void-{answer}:{about}"): ...


class Undo(Answer, template="gm-undo-{answer}:{about}"): ...


class Import(Answer, template="gm-import-{answer}:{about}"): ...


class ImportChoice(ButtonId, template="gm-import-choice:{preview}:{topic}"):
    """A menu in an import's preview."""

    preview: int
    topic: str


class ImportFocus(ButtonId, template="gm-import-focus:{preview}"):
    """The menu that says which of an import's questions the buttons answer."""

    preview: int


class ImportAnswer(ButtonId, template="gm-import-answer:{preview}:{answer}:{which}"):
    preview: int
    answer: Literal["set", "add", "leave", "same", "new", "every", "again"]
    which: int  # a question's number, or 0 for all


class AddGame(Answer, template="gm-game-{answer}:{about}"): ...


class RemoveGame(Answer, template="gm-remove-game-{answer}:{about}"): ...


class CloseSeason(Answer, template="gm-season-{answer}:{about}"): ...


class Forfeit(Answer, template="forfeit-{answer}:{about}"): ...


class CallOff(Answer, template="call-off-{answer}:{about}"): ...


class CloseTavern(Answer, template="gm-tavern-{answer}:{about}"): ...


class Order(Answer, template="order-{answer}:{about}"): ...


class PickItem(ButtonId, template="menu:{buyer}:{guest}"):
    """A tavern's menu, as shown to one character. Its values are items' numbers."""

    buyer: int
    guest: int


class Retire(Answer, template="retire-{answer}:{about}"): ...


class RemoveRow(Answer, template="gm-remove-{answer}:{about}"): ...


class RemoveRows(Answer, template="gm-remove-rows-{answer}:{about}"): ...


# Standing tables


class OnTable(ButtonId):
    table: int


class Bet(OnTable, template="bet:{table}:{rounds_begun}:{terms}:{stake}"):
    rounds_begun: int
    terms: int
    stake: int


class BetMenu(OnTable, template="bet-menu:{table}:{rounds_begun}:{terms}"):
    """The bets of a game that has many. Each is for the guest's usual stake."""

    rounds_begun: int
    terms: int


class BetOn(BetMenu, template="bet-on:{table}:{rounds_begun}:{terms}:{place}"):
    place: int


class OtherBet(OnTable, template="other-bet:{table}"): ...


class BetForm(OnTable, template="bet-form:{table}:{terms}"):
    terms: int


class TableRules(OnTable, template="table-rules:{table}"): ...


class TakeBack(OnTable, template="take-back:{table}"): ...


class DealerIsBack(OnTable, template="dealer-back:{table}"): ...


class CallRound(OnTable, template="call-round:{table}:{rounds_begun}"):
    rounds_begun: int


# Keeping a tavern

TavernPart = Literal["in", "out", "keys", "menu", "wages", "cut", "channel"]


class ShowTavern(ButtonId, template="tavern:{tavern}"):
    tavern: int


class ChangeTavern(ShowTavern, template="tavern-change:{tavern}:{part}"):
    part: TavernPart


class TavernForm(ChangeTavern, template="tavern-form:{tavern}:{part}"): ...


class TillHistory(ShowTavern, template="till-history:{tavern}:{cursor}:{way}"):
    cursor: int
    way: Literal["older", "newer"]


class EditDealer(ShowTavern, template="dealer-edit:{tavern}:{draft}"):
    draft: int  # the preview that holds what was refused, or 0


class DealerForm(ShowTavern, template="dealer-form:{tavern}"): ...


# Tournaments


class OnTournament(ButtonId):
    tournament: int


class Enter(OnTournament, template="enter:{tournament}"): ...


class Withdraw(OnTournament, template="withdraw:{tournament}"): ...


class MakeDraw(OnTournament, template="make-draw:{tournament}"): ...


class AskToCallOff(OnTournament, template="call-off:{tournament}"): ...


class ShowDraw(OnTournament, template="draw:{tournament}"): ...


class ComeToBout(OnTournament, template="my-bout:{tournament}"): ...


class WatchBout(OnTournament, template="bout-menu:{tournament}:{part}"):
    """A menu of the bouts that are open, or of part of them. Its values are their numbers."""

    part: int


class PickEntrant(ButtonId, template="entrant-menu:{tournament}:{part}"):
    """A GM's menu of those whom they can withdraw, or of part of them."""

    tournament: int
    part: int
