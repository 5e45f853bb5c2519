import pytest

from tests.support.boards import seated, words_on
from tests.support.inn import BRYNJA, THRAIN, TOM

DEALERS_BLACKJACK = "The dealer's blackjack ends the round."
DEALERS_22 = "The dealer's 22 ends the round."
BOTH_BUST = "Brynja went bust too, and so lost."


def after_the_hands(match):
    """What stands between the last hand and the first payout."""
    lines = words_on(match).splitlines()
    start = 1 + max(index for index, line in enumerate(lines) if " = " in line)
    return " ".join(line.removeprefix("-# ") for line in lines[start:] if "purse" not in line)


@pytest.mark.parametrize(
    ("cards", "ties", "said"),
    [
        ((10, 9, 10, 11), "dealer", DEALERS_BLACKJACK),
        ((10, 11, 10, 11), "push", DEALERS_BLACKJACK),
        (
            (10, 11, 10, 11),
            "dealer",
            f"{DEALERS_BLACKJACK} Brynja tied, and the dealer wins ties.",
        ),
        ((2, 3, 11, 11), "push", DEALERS_22),
        ((11, 11, 11, 11), "dealer", f"{DEALERS_22} {BOTH_BUST}"),
        ((10, 9, 10, 6, 3), "dealer", "Brynja tied, and the dealer wins ties."),
        ((10, 9, 10, 6, 3), "push", "Both have 19: a tie."),
        ((10, 8, 10, 9), "dealer", "The dealer's 19 beats 18."),
        ((10, 9, 10, 8), "push", "Brynja's 19 beats 18."),
        ((10, 11, 10, 8), "push", "Brynja's blackjack beats 18."),
        ((10, 2, 10, 6, 6), "push", "The dealer went bust."),
        ((11, 11, 10, 9), "push", "Brynja went bust."),
    ],
)
async def test_a_result_is_explained_by_its_ruling_or_else_its_totals(inn, cards, ties, said):
    await inn.set(blackjack__ties=ties)
    inn.dice.load(*cards)
    match = await seated(inn, "blackjack", [BRYNJA])
    if match.is_open:
        match = await inn.move(BRYNJA, match, "stand")
    assert after_the_hands(match) == said


@pytest.mark.parametrize(
    ("last_card", "said"),
    [
        (10, BOTH_BUST),
        (5, "Tom won with a blackjack, which beats a drawn 21."),
        (2, "The total to beat was 18."),
    ],
)
async def test_a_shared_table_names_only_those_whom_a_ruling_touched(inn, last_card, said):
    inn.dice.load(11, 11, 10, 9, 10, 11, 10, 6, last_card)
    match = await seated(inn, "blackjack", [BRYNJA, THRAIN, TOM])
    assert after_the_hands(await inn.move(THRAIN, match, "stand")) == said


async def test_a_round_voided_while_level_claims_no_tie(inn):
    await inn.set(blackjack__ties="dealer")
    inn.dice.load(10, 9, 10, 9)
    match = await seated(inn, "blackjack", [BRYNJA])
    await inn.void(match)
    assert "tied" not in words_on(await inn.view_match(match))
