import pytest

from bot.facts import Fact
from tests.support.refusals import refused, words_of
from tests.support.roster_files import ONE, SERVER, TWO, guesses, purses, read


def test_the_bank_of_red_2():
    bank = {str(SERVER): {str(ONE): {"name": "Ylva", "balance": 12.0}}, "9": {}}
    assert [row[1:5] for row in read(bank).rows] == [(ONE, None, 1200, "Ylva")]
    with refused("red_bank_is_elsewhere"):
        read({str(SERVER + 1): bank[str(SERVER)]})


def test_unbelievaboats_website_and_its_javascript_client():
    balances = [{"user_id": str(ONE), "cash": 1, "bank": 2, "total": 3}]
    site = read({"balances": balances, "users": [{"id": str(ONE), "username": "ylva"}]})
    assert [row[1:5] for row in site.rows] == [(ONE, None, 300, "ylva")]
    assert "page 2 of 5" in guesses(read({"users": balances, "page": 2, "totalPages": 5}))


@pytest.mark.parametrize(
    ("export", "bot"),
    [({"tuppers": [], "groups": []}, "Tupperbox"), ({"members": [], "switches": []}, "PluralKit")],
)
def test_a_proxy_bots_export_is_refused_by_name(export, bot):
    with refused("proxy_export", bot):
        read(export)


@pytest.mark.parametrize("total", ["1e9999999999999999999999", "1e999999", "9" * 4000, '"sNaN"'])
def test_an_absurd_balance_is_skipped_in_a_few_words(total):
    roster = read(f'[{{"user_id": {ONE}, "total": {total}}}, {{"user_id": {TWO}, "total": 1}}]')
    assert purses(roster) == [(TWO, None, 100)] and len(words_of(roster.skipped[0].reason)) < 100


def test_a_red_bank_per_server_or_global():
    bank = {
        "GLOBAL": {"schema_version": 1},
        "USER": {str(ONE): {"balance": 12, "name": "Sigrún"}},
        "MEMBER": {
            str(SERVER): {str(ONE): {"balance": 300}, str(TWO): {"balance": 0}},
            "9": {str(ONE): {"balance": 2**63 - 1}},
        },
    }
    assert purses({"123": bank}) == [(ONE, None, 30000), (TWO, None, 0)]
    assert Fact("red_omits_defaults") in read({"123": bank}).notes
    assert purses({"123": bank | {"GLOBAL": {"is_global": True}}}) == [(ONE, None, 1200)]


def test_an_unbelievaboat_list_or_page():
    users = [
        {"user_id": str(ONE), "cash": -5, "bank": 20, "total": 15},
        {"user_id": str(TWO), "total": "Infinity"},
    ]
    page = read({"users": users, "page": 2, "total_pages": 4})
    assert purses(users) == [(ONE, None, 1500)] and page.rows == read(users).rows
    assert "Infinity" in words_of(page.skipped[0].reason)
    assert Fact("one_page_of_several", page=2, pages=4) in page.guesses


@pytest.mark.parametrize(
    "stored",
    [
        {ONE: {"wallet": 40, "bank": 210, "xp": 9, "items": ["axe"]}},
        {ONE: 250},
        {"users": {ONE: {"name": "ylva", "balance": 40, "bank": 210}}},
        {SERVER: {ONE: {"balance": 40, "bank": 210}}, SERVER + 1: {TWO: {"balance": 1}}},
        {"balances": {SERVER: {ONE: 249.999}}},
        [{"_id": ONE, "Wallet": 250, "Bank": 0, "bank_limit": 5000}],
        [{"userID": str(ONE), "guildID": str(SERVER + n), "coins": 250 + n} for n in (0, 1)],
    ],
)
def test_a_home_made_bots_accounts(stored):
    assert purses(stored) == [(ONE, None, 25000)]


def test_a_home_made_bots_other_numbers_are_not_taken_for_this_servers_money():
    for stored in ({ONE: {"xp": 40}}, {"xp": {ONE: 40}}):
        assert read(stored).problem.kind == "no_balance_column"
    with refused("accounts_are_elsewhere"):
        read({SERVER + 1: {ONE: {"wallet": 1, "bank": 2}}})
    for stored in ({"wallet": {ONE: 1}, "bank": {ONE: 2}}, {ONE: [1, 2]}):
        with refused("json_unknown"):
            read(stored)
