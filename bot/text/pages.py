"""Cutting a list into pages, which are numbered from 0."""

from collections.abc import Sized
from typing import TypeVar

ItemT = TypeVar("ItemT")


def page_count(items: Sized, per_page: int) -> int:
    """How many pages they fill. An empty list has one."""
    return max(1, -(-len(items) // per_page))


def nearest_page(number: int, count: int) -> int:
    """The page to show, as a list may have shrunk since its button was drawn."""
    return min(max(number, 0), count - 1)


def on_page(items: list[ItemT], number: int, per_page: int) -> list[ItemT]:
    return items[number * per_page : (number + 1) * per_page]
