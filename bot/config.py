"""The host's config file."""

import logging
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from bot.errors import Refusal, SetupError
from bot.facts import Fact
from bot.money import Currency
from bot.settings.field_types import Count, Flag, Matching, settings_of, unknown_setting
from bot.settings.house_rules import HouseRules, rule_settings
from bot.text.decoding import decode
from bot.wording import say

__all__ = ["Config", "load_config"]

log = logging.getLogger(__name__)

DEFAULT_FILE = Path("config.toml")
EXAMPLE_NAME = "config.example.toml"
LARGEST_FILE_BYTES = 1024 * 1024
_RULES = "rules."
_PATH = r"(?!.*://)[^\x00-\x1f]+"
_DATABASE = rf"postgres(ql)?://\S+|(?!:memory:){_PATH}"

_Token = Annotated[str, Matching(r"(?s:.*)", "not_a_token")]
_Database = Annotated[str, Matching(_DATABASE, "not_a_database")]
_Path = Annotated[str, Matching(_PATH, "not_a_path")]
_OptionalPath = Annotated[str, Matching(f"({_PATH})?", "not_a_path")]
_WebUrl = Annotated[str, Matching(r"(https?://\S+)?", "not_a_web_url")]
_SocketUrl = Annotated[str, Matching(r"(wss?://\S+)?", "not_a_socket_url")]


@dataclass(frozen=True)
class Config:
    token: Annotated[_Token, Field(description="The bot's token")] = field(default="", repr=False)
    database: Annotated[_Database, Field(description="Where the ledger is kept")] = field(
        default="alehouse.db", repr=False
    )
    backup_folder: Annotated[_Path, Field(description="Where daily backups go")] = "backups"
    backups_kept: Annotated[Count, Field(ge=0, le=1000, description="Daily backups to keep")] = 7
    health_file: Annotated[_Path, Field(description="Where health is reported")] = "alehouse.health"
    members_intent: Annotated[Flag, Field(description="Whether it may list members")] = False
    dealer_lines: Annotated[_OptionalPath, Field(description="A file of lines for the dealer")] = ""
    api_url: Annotated[_WebUrl, Field(description="Discord's API")] = ""
    gateway_url: Annotated[_SocketUrl, Field(description="Discord's gateway")] = ""
    rules: HouseRules = field(default_factory=HouseRules)
    # Paths are relative to the config file, so that every command finds the same database.
    folder: Path = field(default_factory=Path.cwd, compare=False)

    def path(self, setting: str) -> Path:
        return self.folder / Path(setting).expanduser()

    @property
    def database_address(self) -> str:
        return self.database if "://" in self.database else str(self.path(self.database))


def load_config(path: Path | None = None) -> Config:
    """Read the config file. With no path, read `config.toml` if there is one, or use defaults."""
    if path is None and not DEFAULT_FILE.exists():
        return Config()
    path = Path(path or DEFAULT_FILE)
    if misnamed := _misnamed(path):
        raise SetupError(misnamed)
    own = settings_of(Config)
    known = dict(own) | {_RULES + name: setting for name, setting in rule_settings().items()}
    values, problems = {}, []
    for name, value in _flattened(read_toml(path)):
        try:
            if name not in known:
                raise unknown_setting(name, known, Fact("see_example_config"))
            values[name] = known[name].read(name, value)
        except Refusal as problem:
            problems.append(say(problem.fact, Currency()))
    settings = {name: values.pop(name) for name in own if name in values}
    changes = {name.removeprefix(_RULES): value for name, value in values.items()}
    if changes.get("currency_plural") == Currency.plural:
        del changes["currency_plural"]  # left as the example has it, so it follows `currency`
    rules = HouseRules().changed(changes)
    try:
        rules.check()
    except Refusal as problem:
        problems.append(say(problem.fact, Currency()))
    if problems:
        raise SetupError("\n".join([f"Please fix {path}:", *problems]))
    return Config(**settings, rules=rules, folder=path.absolute().parent)


def overlooked_config(path: Path) -> str | None:
    """Name the file that the host seems to have edited instead of a config with no token."""
    if misnamed := _misnamed(path):
        return misnamed
    example = path.with_name(EXAMPLE_NAME)
    with suppress(OSError):
        # Not read as TOML, since a pasted token may have no quotes.
        if re.search(rb"(?m)^\s*token\s*=[^#\n]*\w", example.read_bytes().replace(b"\0", b"")):
            fix = f"Move the token to {path}" if path.exists() else f"Rename it to {path.name}"
            found = f"There is a token in {example}, which is only an example and is not read."
            return f"{found}\n{fix}."
    return None


def _misnamed(path: Path) -> str | None:
    lookalike = re.compile(
        rf"{re.escape(path.stem)}(\.example)?( - copy| copy| \(\d+\))?(\.(to?ml|txt|rtf))*",
        re.IGNORECASE,
    )
    with suppress(OSError):
        for file in [] if path.exists() else sorted(path.parent.iterdir()):
            is_alike = file.name != EXAMPLE_NAME and lookalike.fullmatch(file.name.strip())
            if is_alike and file.is_file():
                return (
                    f'There is no {path}, and "{file.name}" beside it is not read.\n'
                    f"Rename it to {path.name}. Your file manager may hide the end of its name."
                )
    return None


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def read_text(path: Path, largest_bytes: int = LARGEST_FILE_BYTES) -> str:
    """Read a text file that the host has named, or say what is wrong with it."""
    try:
        with path.open("rb") as file:
            data = file.read(largest_bytes + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.\nCheck the path.") from None
    if len(data) > largest_bytes:
        raise SetupError(f"{path} is over {largest_bytes // 1024:,} KiB.\nIs it the right file?")
    unreadable = f"{path} is not text that I can read. It may be UTF-16.\nSave it again as UTF-8."
    try:
        text, guessed = decode(data)
    except UnicodeError:
        raise SetupError(unreadable) from None
    if "\x00" in text:
        raise SetupError(unreadable)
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
