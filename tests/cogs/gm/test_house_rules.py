import re


async def test_house_rules_show_the_edge_and_warn_when_players_would_win(tavern):
    gm = tavern.gm
    assert (await gm.suggest("gm set", "setting", "pay"))[:2] == [
        "craps.payout",
        "blackjack.payout",
    ]
    assert await gm.suggest("gm set", "setting", "clock") == [
        "turn_seconds",
        "post_turn_seconds",
        "lobby_seconds",
        "betting_seconds",
        "wager_seconds",
    ]
    assert await gm.suggest("gm set", "value", "", setting="blackjack.ties") == ["push", "dealer"]
    mild = await gm.slash("gm set", setting="craps.payout", value="2,5")
    assert "40.94% before, 1.57% now" in mild.text and "long run" not in mild.text
    wild = await gm.slash("gm set", setting="blackjack.payout", value="2.5")
    assert (
        "26.23% before, −17.14% now" in wild.text and "Players now win in the long run" in wild.text
    )
    card = await gm.slash("gm rules")
    assert "`craps.payout` 2.5 (default 1.5)" in card.text
    assert "`turn_seconds` 5 minutes\n" in card.text and "staked" not in card.text
    await gm.press(card, "Explain each")
    assert "The tavern" in card.text and "for each mina staked" in card.text
    assert "from 2.5 to 1.5" in (await gm.slash("gm reset", setting="craps.payout")).text
    for setting, value, kind, saying in [
        ("payout", "2", "no_such_setting", "Did you mean `craps.payout` or `blackjack.payout`"),
        ("craps.payout", "lots", "not_a_number", "not `lots`"),
        ("craps.min_stake", "11", "limits_crossed", "`craps.max_stake` (10)"),
    ]:
        assert (await gm.slash("gm set", setting=setting, value=value)).refuses(kind, saying)
    _, channel, other_gm = tavern.add_server()
    assert "default 1.5" not in (await other_gm.slash("gm rules", where=channel)).text


async def test_a_rule_can_be_given_with_its_unit(tavern):
    for setting, typed, stored in [
        ("craps.payout", "2.5x", "2.5"),
        ("stipend_mina", "1,000 Mina", "1000"),
        ("turn_seconds", "172800", "2 days"),
        ("turn_seconds", "1.5h", "1 hour 30 minutes"),
        ("turn_seconds", "1 day 2 hours 5 minutes", "1 day 2 hours 5 minutes"),
        ("lobby_seconds", "10 mins", "10 minutes"),
        ("lobby_seconds", "45s", "45 seconds"),
        ("dealer_pace_seconds", "0.5", "0.5 seconds"),
        ("stipend_hours", "1 week", "7 days"),
    ]:
        change = await tavern.gm.slash("gm set", setting=setting, value=typed)
        assert f" to {stored}. " in change.text
    for typed in ("8 days", "1 month", "5 mina", "500ms", "1h 30"):
        answer = await tavern.gm.slash("gm set", setting="turn_seconds", value=typed)
        assert answer.refuses("not_a_duration", "from 1 second to 7 days"), typed
    assert (await tavern.gm.slash("gm set", setting="stipend_mina", value="5m")).refuses(
        "not_a_number"
    )


async def test_a_gm_is_warned_when_high_stakes_fall_below_standard(tavern):
    for value, warns in (("20", False), ("50", True)):
        change = await tavern.gm.slash("gm set", setting="craps.max_stake", value=value)
        assert ("High-stakes tables stop at 20 mina" in change.text) == warns


async def amounts_after(tavern, command, setting, **value):
    answer = await tavern.gm.slash(command, setting=setting, **value)
    return re.search("read (.*) and (.*): ", answer.text).groups()


async def test_the_plural_is_the_singular_until_it_is_set_in_either_order(tavern):
    for command, setting, value, expected in [
        ("gm set", "currency", "gold", ("1 gold", "5 gold")),
        ("gm set", "currency_plural", "crowns", ("1 gold", "5 crowns")),
        ("gm set", "currency", ' "crown" ', ("1 crown", "5 crowns")),
        ("gm reset", "currency_plural", None, ("1 crown", "5 crown")),
        ("gm set", "currency_plural", "crowns", ("1 crown", "5 crowns")),
        ("gm reset", "currency", None, ("1 mina", "5 mina")),
        ("gm set", "currency_plural", "ducats", ("1 mina", "5 ducats")),
        ("gm set", "currency", "ducat", ("1 ducat", "5 ducats")),
    ]:
        options = {"value": value} if value else {}
        assert await amounts_after(tavern, command, setting, **options) == expected
    await tavern.restart()
    assert "100 ducats" in await tavern.tom.balance()
    _, channel, other_gm = tavern.add_server()
    assert "100 mina" in (await other_gm.slash("balance", where=channel)).text


async def test_a_plural_goes_with_the_name_that_it_belonged_to(tavern):
    for old, plural, new, expected in [
        ("crown piece", "crown pieces", "gold", "5 gold"),
        ("gold piece", "gold pieces", "gold", "5 gold"),
        ("crwon", "crowns", "crown", "5 crowns"),
        ("cow", "cattle", "cow", "5 cattle"),
    ]:
        await tavern.set("currency", old)
        await tavern.set("currency_plural", plural)
        assert (await amounts_after(tavern, "gm set", "currency", value=new))[1] == expected


async def test_a_hosts_plural_goes_only_with_the_hosts_singular(tavern):
    names = {"currency_plural": "crowns", "currency": "crown"}
    await tavern.restart(rules=tavern.config.rules.changed(names))
    assert "100 crowns" in await tavern.tom.balance()
    for command, setting, options, expected in [
        ("gm set", "currency", {"value": "gold"}, ("1 gold", "5 gold")),
        ("gm set", "currency", {"value": "crown"}, ("1 crown", "5 crowns")),
        ("gm set", "currency_plural", {"value": "kronor"}, ("1 crown", "5 kronor")),
        ("gm reset", "currency", {}, ("1 crown", "5 crowns")),
    ]:
        assert await amounts_after(tavern, command, setting, **options) == expected


async def test_a_currencys_name_is_plain_words_on_one_line(tavern):
    for name in ("gp", "£", "🪙", "king's half-crown", "g.p.", "золото", "सोना", "金貨", "w" * 24):
        await tavern.set("currency", name)
        assert (await tavern.tom.balance()).endswith(f"100 {name}")
    await tavern.set("currency", "gold\n\u202e piece")
    marked_up = ("@everyone", "<@&1>", "**x**", "a_b_", "`x`", "# x", "- x", "http://a.b", "{x}")
    for name in (*marked_up, "<:coin:123>", "10", " ", "\u3164", "w" * 25):
        answer = await tavern.gm.slash("gm set", setting="currency", value=name)
        assert answer.refuses("not_a_currency_name", "up to 24 characters"), name
    assert (await tavern.tom.balance()).endswith("100 gold piece")
