"""Everything that Alehouse raises on purpose."""


class AlehouseError(Exception):
    """An expected failure, worded for whoever will read it."""


class Refusal(AlehouseError):
    """A member asked for something that cannot be done. Says why, and what would work."""


class UnreadableMatch(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__(
            f"Match #{number} is damaged and cannot be played. Every stake comes back when its "
            "clock runs out, or sooner if a GM uses `/gm void`."
        )


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("The tavern is packed, so nothing was changed. Try again in a moment.")


class Repeated(AlehouseError):
    """Discord delivered an interaction that has already been acted on."""


class StorageError(AlehouseError):
    """The database cannot be used for now: a full disk, a lock, a lost connection."""


class SetupError(AlehouseError):
    """Something that only the host can mend. Names the cause and the fix."""
