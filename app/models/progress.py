"""How slow work tells its caller how far it has come."""

from collections.abc import Callable

Advance = Callable[[float], None]
"""Told the share of some work that is done, from 0 to 1. It may raise, to cancel the work."""


def unwatched(share: float) -> None:
    """The `Advance` of work that nobody is watching."""
