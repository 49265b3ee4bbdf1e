"""Work on every core, with results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from app.models.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_ahead(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[tuple[Item, Result | InputError]]:
    """Each item with its result, or with the reason it was refused. Only a few are in hand at a time."""

    def attempt(item: Item) -> tuple[Item, Result | InputError]:
        try:
            return item, work(item)
        except InputError as error:
            return item, error

    pending: deque[Future[tuple[Item, Result | InputError]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(attempt, item))
            if len(pending) > 3 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
