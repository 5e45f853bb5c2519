"""The host's config file."""

import logging
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.decoding import decode
from bot.errors import Refusal, SetupError
from bot.house_rules import SETTINGS, HouseRules
from bot.money import Currency
from bot.settings import flag, settings_of, unknown_setting, whole, words
from bot.wording import say

__all__ = ["Config", "load_config"]

log = logging.getLogger(__name__)

DEFAULT_FILE = Path("config.toml")
LARGEST_FILE_BYTES = 1024 * 1024
_RULES = "rules."
_PATH = r"(?!.*://)[^\x00-\x1f]+"
_A_PATH = "a path (write it with / between folders)"


@dataclass(frozen=True)
class Config:
    token: str = words("", r"(?s).*", "text", "The bot's token", secret=True)
    database: str = words(
        "alehouse.db",
        rf"postgres(ql)?://\S+|(?!:memory:){_PATH}",
        f"{_A_PATH} or a postgresql:// URL",
        "Where the ledger is kept",
        secret=True,
    )
    backup_folder: str = words("backups", _PATH, _A_PATH, "Where daily backups go")
    backups_kept: int = whole(7, 0, 1000, "How many daily backups to keep")
    health_file: str = words("alehouse.health", _PATH, _A_PATH, "Where the bot reports its health")
    members_intent: bool = flag(False, "Whether the bot may list a role's members")
    dealer_lines: str = words("", f"({_PATH})?", _A_PATH, "A file of lines for the dealer")
    api_url: str = words("", r"(https?://\S+)?", "an http:// or https:// URL", "Discord's API")
    gateway_url: str = words("", r"(wss?://\S+)?", "a ws:// or wss:// URL", "Discord's gateway")
    rules: HouseRules = field(default_factory=HouseRules)
    # Paths are relative to the config file, so that every command finds the same database.
    folder: Path = field(default_factory=Path.cwd, compare=False)

    def path(self, setting: str) -> Path:
        return self.folder / Path(setting).expanduser()

    @property
    def database_address(self) -> str:
        return self.database if "://" in self.database else str(self.path(self.database))


def load_config(path: Path | None = None) -> Config:
    """With no path: `config.toml` if there is one, or else the defaults."""
    if path is None and not DEFAULT_FILE.exists():
        return Config()
    path = Path(path or DEFAULT_FILE)
    own = settings_of(Config)
    known = own | {_RULES + name: setting for name, setting in SETTINGS.items()}
    values, problems = {}, []
    for name, value in _flattened(read_toml(path)):
        try:
            if name not in known:
                raise unknown_setting(name, known, "config.example.toml lists them all.")
            values[name] = known[name].read(name, value)
        except Refusal as problem:
            is_secret = name in ("token", "database")
            problems.append(
                f"`{name}` must be {known[name].expects}."
                if is_secret
                else say(problem.fact, Currency())
            )
    changes = {
        name.removeprefix(_RULES): value for name, value in values.items() if name not in own
    }
    rules = HouseRules().changed(changes)
    try:
        rules.check()
    except Refusal as problem:
        problems.append(say(problem.fact, Currency()))
    if problems:
        raise SetupError("\n".join([f"Please fix {path}:", *problems]))
    settings = {name: value for name, value in values.items() if name in own}
    return Config(**settings, rules=rules, folder=path.absolute().parent)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def read_text(path: Path, largest_bytes: int = LARGEST_FILE_BYTES) -> str:
    """A file that the host has named."""
    try:
        with path.open("rb") as file:
            data = file.read(largest_bytes + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.\nCheck the path.") from None
    if len(data) > largest_bytes:
        raise SetupError(f"{path} is over {largest_bytes // 1024:,} KiB.\nIs it the right file?")
    unreadable = SetupError(
        f"{path} is not text that I can read. It may be UTF-16.\nSave it again as UTF-8."
    )
    try:
        text, guessed = decode(data)
    except UnicodeError:
        raise unreadable from None
    if "\x00" in text:
        raise unreadable
    if guessed:
        log.warning("%s is not Unicode, so it was read as %s. Save it as UTF-8.", path, guessed)
    return text


def read_toml(path: Path) -> dict[str, Any]:
    # Word processors and web pages bring curly quotes and no-break spaces.
    text = read_text(path).replace("\u00a0", " ")
    text = re.sub(r"(?m)^([\w. \t]+=[ \t]*)[“”‘]([^“”\n]*)[”“’]", r'\1"\2"', text)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SetupError(
            f"{path} is not valid TOML: {error}.\n"
            'Give each key once, put text in "straight quotes", and write paths with / not \\.'
        ) from None
