import pytest

from bot.config import read_toml
from bot.errors import SetupError
from bot.ui.narration import BUILT_IN, Narrator


def test_every_event_has_varied_lines_that_would_pass_a_hosts_checks():
    narrator = Narrator(BUILT_IN)
    for game, events in read_toml(BUILT_IN).items():
        for event in events:
            lines = {narrator.line(game, event, "Ylva", turn) for turn in range(9)}
            assert len(lines) >= 3 and "{" not in str(list(lines))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[poker]\nwon = ['x']", "not a section"),
        ("[craps]\njackpot = ['x']", "has no event `jackpot`"),
        ("[craps]\nmade = []", "must be a list of lines"),
        ("[craps]\nmade = [7]", "craps.made must be a list of lines"),
        ("[craps]\nmade = [' ']", "must be a list of lines"),
        ("[craps]\nmade = '{name} and {name}'", "once as its only placeholder"),
        ("[craps]\nmade = ['{nmae}']", "only placeholder"),
    ],
)
def test_a_bad_file_of_lines_is_explained(tmp_path, text, words):
    (tmp_path / "lines.toml").write_text(text)
    with pytest.raises(SetupError, match=words):
        Narrator(tmp_path / "lines.toml")
