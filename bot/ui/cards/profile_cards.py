"""A character's profile, and the lists of all their titles and games."""

from bot.engine.honours.profiles import Profile, title_pages
from bot.games import BUILT_IN, title_of
from bot.store.records.honours import MOST_WINNINGS, MOST_WINS, Standing, Title
from bot.text import counted, plain
from bot.text.pages import nearest_page, on_page, page_count
from bot.ui import button_ids as ids
from bot.ui.boards import height
from bot.ui.boards.games import BOARDS
from bot.ui.card import Card, button
from bot.ui.names import NO_BREAK, bold, in_brief

SEASON_TITLES = {MOST_WINS: ("👑", "Most wins"), MOST_WINNINGS: ("💰", "Most winnings")}
_CHAMPION = "🏆", "Champion"
_GAMES_PER_PAGE = 7


def _title(title: Title) -> str:
    emoji, what = SEASON_TITLES.get(title.source_kind, _CHAMPION)
    return f"{emoji} {bold(title.name)}\n-# {what} · <t:{int(title.at)}:D>"


def _score(wins: int, losses: int) -> str:
    return f"{wins:,} won · {losses:,} lost".replace(" ", NO_BREAK)


def _game(record: Standing) -> str:
    emoji = BOARDS[record.game].emoji if record.game in BUILT_IN else "🎲"
    return f"{emoji} **{title_of(record.game)}** {_score(record.wins, record.losses)}"


def _heading(profile: Profile) -> str:
    lines = [f"## {plain(profile.character.name)}"]
    if games := profile.games:
        lines += [_score(sum(each.wins for each in games), sum(each.losses for each in games))]
    notes = [counted(profile.title_count, "title")] * bool(profile.title_count)
    notes += ["Retired"] * profile.character.retired
    return "\n".join(lines + [f"-# {' · '.join(notes)}"] * bool(notes))


def profile_card(profile: Profile) -> Card:
    """Show the newest titles and the most played games that fit a phone, with buttons for all."""
    character, heading = profile.character, _heading(profile)
    all_titles = button("All titles", ids.TitlesPage(character.id, 0))
    all_games = button("All games", ids.GamesPage(character.id, 0))
    room = height.SCREEN - height.SURROUND - 2 * height.DIVIDER - height.of_text(heading)
    room -= height.of_row([all_titles, all_games]) + height.PORTRAIT * bool(character.portrait)
    titles, games = [*map(_title, profile.titles)], [*map(_game, profile.games)]
    while True:
        taller = max(titles, games, key=lambda lines: sum(map(height.of_text, lines)))
        if not taller or sum(map(height.of_text, titles + games)) <= room:
            break
        taller.pop()
    card = Card().text(heading, character.portrait, character.name)
    for lines in filter(None, (titles, games)):
        card.divider().lines(lines)
    if not profile.games:
        card.text("No wins or losses yet.")
    more = [all_titles] * (len(titles) < profile.title_count)
    return card.buttons(more + [all_games] * (len(games) < len(profile.games)))


def titles_card(profile: Profile, page: int) -> Card:
    character, count = profile.character, title_pages(profile.title_count)
    card = Card(f"### Titles of {in_brief(character.name)}")
    card.lines([*map(_title, profile.titles)] or ["None now."])
    return card.pages(lambda to: ids.TitlesPage(character.id, to), nearest_page(page, count), count)


def games_card(profile: Profile, page: int) -> Card:
    character, count = profile.character, page_count(profile.games, _GAMES_PER_PAGE)
    page = nearest_page(page, count)
    games = on_page(profile.games, page, _GAMES_PER_PAGE)
    card = Card(f"### Games of {in_brief(character.name)}")
    card.lines([*map(_game, games)] or ["None now."])
    return card.pages(lambda to: ids.GamesPage(character.id, to), page, count)
