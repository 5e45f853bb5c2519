"""Everything that Alehouse raises on purpose."""

from bot.facts import Fact


class AlehouseError(Exception):
    """An expected failure."""


class Refusal(AlehouseError):
    """Somebody asked for what cannot be done. Its wording says why, and what would work."""

    def __init__(self, kind: str, /, **values: object) -> None:
        self.fact = Fact(kind, **values)
        self.short_user_id: int | None = None
        super().__init__(self.fact)

    def for_want_of_mina(self, user_id: int | None) -> "Refusal":
        """Say whose purse fell short, so that they can be offered whatever is due to them."""
        self.short_user_id = user_id
        return self


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("busy")


class Held(Busy):
    """The server's own long job, such as a vast import, has not ended yet."""

    def __init__(self) -> None:
        Refusal.__init__(self, "server_held")


class Repeated(AlehouseError):
    """Discord delivered an interaction that has already been acted on."""


class StorageError(AlehouseError):
    """The database cannot be used for now: a full disk, a lock, a lost connection."""


class InDoubt(StorageError):
    """The database failed during a commit, which may have landed all the same."""


class Damaged(StorageError):
    """Part of the database cannot be read, and waiting will not mend it."""

    @property
    def advice(self) -> str:
        return (
            f"the database is damaged ({self}). Stop the bot, check its disk, and run "
            "`alehouse restore` on the newest backup"
        )


class SetupError(AlehouseError):
    """Something that only the host can mend. Names the cause and the fix."""
