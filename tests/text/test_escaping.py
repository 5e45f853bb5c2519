import pytest

from bot.text import plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://example.com", r"https\://example.com"),
        ("discord.gg/abc", r"discord\.gg/abc"),
        ("St. Ives and/or J.R.", "St. Ives and/or J.R."),
    ],
)
def test_a_link_is_broken_with_or_without_its_scheme(typed, shown):
    assert plain(typed) == shown
