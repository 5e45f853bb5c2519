from bot.text.names import find_loosely


def test_punctuation_is_overlooked_only_where_one_name_fits():
    names = ["Hi-Lo", "Hi Lo", "Goblin's Teeth", "?!"]
    assert find_loosely("goblins teeth", names) == "Goblin's Teeth"
    assert find_loosely("hi lo", names) == "Hi Lo"
    assert find_loosely("hilo", names) is None and find_loosely("...", names) is None
