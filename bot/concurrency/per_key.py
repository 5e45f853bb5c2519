"""A lock, or the like, for each server or channel."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class PerKey(Generic[T]):
    """Each is made when it is first asked for, and lasts while anybody uses it."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: WeakValueDictionary[Hashable, T] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> T:
        return self._made.setdefault(key, self._make())
