"""The command line. Each command imports only what it needs, so the small ones start quickly."""

import argparse
import io
import logging
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot.config import DEFAULT_FILE, load_config, overlooked_config
from bot.errors import AlehouseError, Damaged, Refusal, SetupError
from bot.money import Currency
from bot.wording import say

log = logging.getLogger(__name__)

MOST_SHARDS = 4096


def _shard_list(text: str) -> list[int]:
    if not re.fullmatch(r"\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*", text):
        raise argparse.ArgumentTypeError("write shards as 0-3, or as 0,2,4")
    ranges = [[int(end) for end in part.split("-")] for part in text.split(",")]
    return sorted({shard for ends in ranges for shard in range(min(ends), max(ends) + 1)})


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="alehouse", description="Tavern games for Discord.")
    parser.add_argument("--version", action="version", version=f"Alehouse {version('alehouse')}")
    about_config = "the config file (default: config.toml, if there is one)"
    parser.add_argument("--config", type=Path, metavar="FILE", help=about_config)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.add_argument(
            "--config", type=Path, metavar="FILE", default=argparse.SUPPRESS, help=about_config
        )
        return added

    run = command("run", "connect to Discord and open the tavern")
    run.add_argument("--shards", type=_shard_list, help="this process's shards, such as 0-3")
    run.add_argument("--shard-count", type=int, help="how many shards there are in all")
    demo = command("demo", "try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="the port to listen on (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    command("audit", "recompute every balance from the transfers")
    command("backup", "copy the database, while the bot runs").add_argument("file", type=Path)
    command("restore", "replace the database with a backup").add_argument("file", type=Path)
    copy = command("copy-to-postgres", "copy the database into an empty PostgreSQL one")
    copy.add_argument("url")
    command("verify", "check a match's receipt").add_argument("receipt", type=Path)
    command("health", "say whether the running bot is well")
    return parser


def _check_shards(shards: list[int] | None, count: int | None) -> None:
    if count is not None and not 1 <= count <= MOST_SHARDS:
        raise SetupError(f"--shard-count must be from 1 to {MOST_SHARDS}.")
    if shards and (count is None or shards[-1] >= count):
        raise SetupError(
            "--shards needs a larger --shard-count, as in --shards 0-3 --shard-count 8."
        )


def _warn(overlooked: str | None) -> None:
    """Log that a config file was overlooked. The host may be content with the defaults."""
    if overlooked:
        log.warning("%s", overlooked.replace("\n", " "))


def _dispatch(options: argparse.Namespace) -> None:
    if options.command == "verify":
        from bot.host.verify import verify

        return verify(options.receipt)
    config = load_config(options.config)
    overlooked = None if config.token else overlooked_config(options.config or DEFAULT_FILE)
    if options.command == "run":
        _check_shards(options.shards, options.shard_count)
        from bot.host.run import find_token, run

        token = find_token(config, overlooked)
        _warn(overlooked)
        return run(config, token, options.shards, options.shard_count)
    _warn(overlooked)
    if options.command == "demo":
        try:
            from bot.host.demo import demo
        except ModuleNotFoundError:
            raise SetupError(
                'The demo needs its extra. In the Alehouse folder, run:\n  pip install ".[demo]"'
            ) from None
        return demo(config, options.port, open_browser=not options.no_browser)
    if options.command == "health":
        from bot.host.health import check

        return check(config)
    from bot.host import maintenance

    match options.command:
        case "audit":
            maintenance.audit(config)
        case "backup":
            maintenance.backup(config, options.file)
        case "restore":
            maintenance.restore(config, options.file)
        case "copy-to-postgres":
            maintenance.copy_to_postgres(config, options.url)
    return None


def _in_words(error: AlehouseError) -> str:
    if isinstance(error, Refusal):
        return say(error.fact, Currency())
    return f"Stopped, since {error.advice}." if isinstance(error, Damaged) else str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the letters in a path
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    level = logging.WARNING if options.command == "demo" else logging.INFO
    logging.getLogger("bot").setLevel(level)
    # These warn of missing voice libraries and intents, which the bot does not use.
    for unused in ("discord.client", "discord.state", "discord.ext.commands.bot"):
        logging.getLogger(unused).setLevel(logging.ERROR)
    try:
        _dispatch(options)
    except AlehouseError as error:
        print(_in_words(error), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
