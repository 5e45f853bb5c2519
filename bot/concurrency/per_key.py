"""A lock, or the like, for each server or channel."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class PerKey(Generic[T]):
    """One value for each key, made when first asked for and kept while anybody uses it."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: WeakValueDictionary[Hashable, T] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> T:
        return self._made.setdefault(key, self._make())
