import pytest

from bot.dice.rolling import roll_request
from bot.errors import Refusal
from bot.ui.cards.dice_cards import roll_card
from tests.support.components import text_of
from tests.support.dice import Dice
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("typed", "reading", "label"),
    [
        ("1d20+6 dex save", "1d20 + 6", "dex save"),
        ("2d6 [fire]", "2d6", "fire"),
        ("3d6[Fire] + 1d4 [cold iron] Smite", "3d6 + 1d4", "Fire · cold iron · Smite"),
        ("[1d6]*2 [gold]", "(1d6) × 2", "gold"),
        ("d20 adv + 5 hit", "2d20kh1 + 5", "hit"),
        ("d20 with advantage on Stealth", "2d20kh1", "on Stealth"),
        ("4d6 ! Hello World!", "4d6", "Hello World!"),
        ("4d6! fire", "4d6!", "fire"),
        ("3#d20 # goblins", "3#1d20", "goblins"),
    ],
)
def test_labels(typed, reading, label):
    rolled = roll_request(typed, Dice())
    assert (rolled.reading, rolled.label) == (reading, label)


@pytest.mark.parametrize(
    "label",
    [
        *("red", "deft", "de ataque", "with disguise", "disarm", "adventure", "xbow", "keep watch"),
        *("str 60", "bonus action", "model 3", "dex save DC 5"),
        *("vs DC 15", "2nd attack", "goblin2", "(Stealth)", "at <@123>", "ловкость", "攻撃", "🔥"),
    ],
)
def test_words_that_only_resemble_notation_are_a_label(label):
    rolled = roll_request(f"2d20 {label}", Dice())
    assert (rolled.reading, rolled.label) == ("2d20", label)


@pytest.mark.parametrize(
    "shape", ["4d6 fire {}", "4d6 fire {} cold", "4d6 [fire {}]", "4d6 ! a {}"]
)
@pytest.mark.parametrize(
    "stray",
    [
        *("+5", "+ 5", "−1", "- 1", "＋５", "➕ 5", "x2", "x 2", "+dex", "plus five", "times 2"),
        *("d4", "1d4", "2W6", "dF", "4dF", "d%", "k3", "kh", "r1", "mi2", "mi 2", "t4", "e6"),
        *(
            "adv",
            "(dis)",
            "advantge",
            "drop lowest",
            "keep 3",
            "drop1",
            "plus5",
            "reroll ones",
            "exploding",
        ),
    ],
)
def test_dice_and_modifiers_are_never_taken_for_a_label(shape, stray):
    with pytest.raises(Refusal):
        roll_request(shape.format(stray), Dice())


@pytest.mark.parametrize("typed", ["2d6fire", "d20dex", "d20+5str", "d20 +dex", "d20+[dex]+2"])
def test_words_stuck_to_the_roll_are_refused(typed):
    with refused("roll_unreadable"):
        roll_request(typed, Dice())


def test_a_modifier_in_words_is_named():
    with refused("modifier_among_words", "`drop`"):
        roll_request("4d6 drop lowest", Dice())


def test_a_label_stays_text():
    card = roll_card("Brynja", roll_request("d6 [`hot`] **hit** @everyone", Dice()))
    assert r"· \`hot\` · \*\*hit\*\* \@everyone" in text_of(card.as_new()["view"].to_components())


def test_labels_share_one_limit():
    assert len(roll_request("d6 " + "a" * 97, Dice(), "b" * 100).label) == 200
    with refused("too_long"):
        roll_request("d6 " + "a" * 98, Dice(), "b" * 100)
