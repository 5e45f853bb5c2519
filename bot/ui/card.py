"""Messages in Components V2, and Discord's limits on them."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import discord
from discord import ui

from bot.text import clip, plain
from bot.ui.button_ids import Answer, ButtonId

ItemT = TypeVar("ItemT")

LONGEST_TEXT = 4000
LONGEST_CONTENT = 2000  # of a message that is no card
LONGEST_LABEL = 38
BUTTONS_PER_ROW = 3  # Discord allows five, but a phone would wrap them raggedly
BRASS = 0xC89B3C
GREY = 0x80848E

Button = ui.Button[Any]
Menu = ui.Select[Any]
Control = Button | Menu  # a menu has a row to itself
MOST_OPTIONS = 25
SECONDARY = discord.ButtonStyle.secondary
PRIMARY = discord.ButtonStyle.primary
SUCCESS = discord.ButtonStyle.success
DANGER = discord.ButtonStyle.danger


def button(
    label: str,
    identifier: ButtonId,
    style: discord.ButtonStyle = SECONDARY,
    emoji: str | None = None,
    *,
    enabled: bool = True,
) -> Button:
    shown, key = clip(label, LONGEST_LABEL), str(identifier)
    return ui.Button(label=shown, custom_id=key, style=style, emoji=emoji, disabled=not enabled)


def menu(
    identifier: ButtonId,
    invitation: str,
    labels: Sequence[str],
    *,
    values: Sequence[str] = (),
    most: int = 1,
) -> Menu:
    """Without `values`, an option's is its place in the list."""
    pairs = zip(labels, values or map(str, range(len(labels))), strict=True)
    options = [discord.SelectOption(label=label, value=value) for label, value in pairs]
    return ui.Select(
        custom_id=str(identifier), placeholder=invitation, options=options, max_values=most
    )


def in_menus(items: Sequence[ItemT]) -> list[Sequence[ItemT]]:
    """Share a list among as many menus as it needs."""
    return [items[first : first + MOST_OPTIONS] for first in range(0, len(items), MOST_OPTIONS)]


def length(text: str) -> int:
    """Measure text in UTF-16 units, the stricter of the ways in which Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fit(
    lines: Sequence[str], room: int, more: str = "…and {count} more.", out_of: int | None = None
) -> tuple[str, bool]:
    """As many lines as there is room for, and whether that was all of them.

    Of a long list, give more lines than could fit, and in `out_of` how many there are.
    """
    used, count = 0, out_of or len(lines)
    for index, line in enumerate(lines):
        used += length(line) + 1
        if used > room - (0 if index == count - 1 else len(more) + 10):
            return "\n".join([*lines[:index], more.format(count=f"{count - index:,}")]), False
    return "\n".join(lines), True


def in_rows(buttons: Iterable[Control], per_row: int) -> Iterator[list[Control]]:
    """Share buttons among as few rows as will hold them, evenly."""
    left = list(buttons)
    for rows in range(-(-len(left) // per_row), 0, -1):
        count = -(-len(left) // rows)
        yield left[:count]
        left = left[count:]


def link(server_id: int, channel_id: int, message_id: int | None) -> str:
    if message_id is None:
        return f"<#{channel_id}>"
    return f"https://discord.com/channels/{server_id}/{channel_id}/{message_id}"


class Card:
    """One message. Its methods add to it, top to bottom."""

    def __init__(self, text: str = "", colour: int = BRASS) -> None:
        self.colour = colour
        self.files: dict[str, bytes] = {}
        self.room = LONGEST_TEXT
        self._items: list[ui.Item[Any]] = []
        self._rows: list[ui.ActionRow[Any]] = []
        self.text(text)

    def text(self, text: str, portrait: bytes | None = None, of: str = "") -> "Card":
        if not text:
            return self
        self.room -= length(text)
        if portrait is None:
            self._items.append(ui.TextDisplay(text))
        else:
            media = self._attach(f"portrait-{len(self.files)}.webp", portrait)
            thumbnail: ui.Thumbnail[Any] = ui.Thumbnail(media, description=f"Portrait of {of}")
            self._items.append(ui.Section(text, accessory=thumbnail))
        return self

    def headed(self, text: str) -> "Card":
        """Add text above all the rest."""
        self.room -= length(text)
        self._items.insert(0, ui.TextDisplay(text))
        return self

    def lines(self, lines: Sequence[str], spare: int = 0) -> "Card":
        """Add as many lines as fit, leaving `spare` characters for what follows."""
        return self.text(fit(lines, self.room - spare)[0])

    def picture(self, name: str, data: bytes, alt_text: str) -> "Card":
        item = discord.MediaGalleryItem(self._attach(name, data), description=clip(alt_text, 1024))
        self._items.append(ui.MediaGallery(item))
        return self

    def file(self, name: str, data: bytes) -> "Card":
        self._items.append(ui.File(self._attach(name, data)))
        return self

    def menu(self, identifier: ButtonId, labels: Sequence[str], chosen: int) -> "Card":
        """Add a menu, in which an option's value is its place in the list."""
        options = [
            discord.SelectOption(label=label, value=str(index), default=index == chosen)
            for index, label in enumerate(labels)
        ]
        self._items.append(ui.ActionRow(ui.Select(custom_id=str(identifier), options=options)))
        return self

    def divider(self) -> "Card":
        self._items.append(ui.Separator())
        return self

    def buttons(self, buttons: Iterable[Control], per_row: int = BUTTONS_PER_ROW) -> "Card":
        """Add buttons in rows of even length, beneath the card, where there is more width."""
        self._rows += [ui.ActionRow(*row) for row in in_rows(buttons, per_row)]
        return self

    def choice(self, text: str, buttons: Iterable[Button]) -> "Card":
        """Add text with its own buttons beneath it, such as one item of a list."""
        self.text(text)._items.append(ui.ActionRow(*buttons))
        return self

    def pages(self, kind: Callable[[int], ButtonId], number: int, count: int) -> "Card":
        """Add Previous and Next, if there is more than one page. `number` counts from 0."""
        if count <= 1:
            return self
        back = button("Previous", kind(number - 1), enabled=number > 0)
        forward = button("Next", kind(number + 1), enabled=number < count - 1)
        return self.text(f"-# Page {number + 1} of {count}").buttons([back, forward])

    def confirmation(self, kind: type[Answer], about: int) -> "Card":
        confirm = button("Confirm", kind("yes", about), DANGER)
        return self.buttons([confirm, button("Cancel", kind("no", about))])

    @property
    def has_pictures(self) -> bool:
        return any(isinstance(item, ui.Section | ui.MediaGallery) for item in self._items)

    def without_pictures(self) -> "Card":
        """A copy with each picture's alt text in its place, as room allows. Other files stay."""
        bare = Card(colour=self.colour)
        bare.room, bare._rows = self.room, self._rows
        for item in self._items:
            if isinstance(item, ui.Section):
                bare._items += item.children
            elif isinstance(item, ui.MediaGallery):
                lines = (item.items[0].description or "").splitlines()
                bare.text(fit([*map(plain, lines)], bare.room)[0])
            else:
                bare._items.append(item)
                if isinstance(item, ui.File):
                    name = item.media.url.removeprefix("attachment://")
                    bare.files[name] = self.files[name]
        return bare

    def as_new(self) -> dict[str, Any]:
        """Arguments for sending it."""
        return {"view": self._view(), "files": self._files(), "allowed_mentions": only([])}

    def as_edit(self) -> dict[str, Any]:
        """Arguments for turning another message into it."""
        return {"view": self._view(), "attachments": self._files(), "allowed_mentions": only([])}

    def _attach(self, name: str, data: bytes) -> str:
        self.files[name] = data
        return f"attachment://{name}"

    def _files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.files.items()]

    def _view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in (ui.Container(*self._items, accent_colour=self.colour), *self._rows):
            view.add_item(item)
        view.stop()  # discord.py keeps no stopped view; presses are routed by their id alone
        return view


def cancelled() -> Card:
    return Card("Cancelled. Nothing was changed.", GREY)


def only(user_ids: Iterable[int], role_id: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids] or False
    roles = [discord.Object(role_id)] if role_id else False
    return discord.AllowedMentions(everyone=False, roles=roles, users=users, replied_user=False)
