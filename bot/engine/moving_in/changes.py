"""What a row does to its character's purse, and the GM's answers where that is in doubt."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rosters.roster import Row


class Result(StrEnum):
    SET = "set"
    ADD = "add"  # the difference from the row's earlier amount
    LEAVE = "leave"
    ASK = "ask"


@dataclass
class Answers:
    """What the GM has chosen so far, by each row's place in the file."""

    purses: dict[str, str] = field(default_factory=dict)  # a `Result`
    characters: dict[str, int | None] = field(default_factory=dict)  # a known one's id, or None
    sets_every_purse: bool = False

    def result(self, row: Row, before: int | None, earlier: int | None, is_used: bool) -> Result:
        """Decide what a row does to a purse of `before`, where the last import said `earlier`."""
        if before in (None, row.amount) or self.sets_every_purse:
            return Result.SET
        if row.amount == earlier:
            return Result.LEAVE
        # By its amount, so that winnings which one import left are still asked about at the next.
        is_untouched = not is_used if earlier is None else before == earlier
        if is_untouched:
            return Result.SET
        chosen = Result(self.purses.get(row.place, Result.ASK))
        return Result.ASK if chosen == Result.ADD and earlier is None else chosen


@dataclass(frozen=True, slots=True)
class Change:
    row: Row
    name: str  # afterwards
    old_name: str | None  # only where the GM has said that the row is this character
    before: int | None  # None for a character that the import makes
    earlier: int | None  # the row's amount at the last import
    result: Result
    holder_id: int | None  # the user who has them afterwards; None while they are unclaimed
    is_handed_over: bool  # unclaimed until now, and the row has gained an id
    is_to_remember: bool = field(repr=False)
    character_id: int = field(repr=False)

    @property
    def gain(self) -> int:
        """What the purse gains. Until the GM has answered, what setting it would come to."""
        if self.result == Result.LEAVE:
            return 0
        before = self.before or 0
        if self.result == Result.ADD and self.earlier is not None:
            return max(self.row.amount - self.earlier, -before)
        return self.row.amount - before

    @property
    def after(self) -> int:
        return (self.before or 0) + self.gain

    @property
    def stays_with_another(self) -> bool:
        """Whether the row has the id of somebody other than the member who keeps them."""
        return self.row.user_id not in (None, self.holder_id)

    @property
    def changes_anything(self) -> bool:
        return self.before != self.after or self.is_handed_over or self.old_name is not None


def losses_first(change: Change) -> int:
    """A key to sort by: the greatest loss first, and then the rest as they were."""
    return min(change.gain, 0)
