"""Results go to standard output; progress and warnings go to standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from cyclopts import Parameter

JsonFlag = Annotated[bool, Parameter(name="--json", help="Print one JSON object a line.")]


def emit(record: Mapping[str, object], text: str, *, as_json: bool) -> None:
    """Print one result: `record` for a program, or `text` for a person."""
    print(json.dumps(record, allow_nan=False) if as_json else text, flush=True)


def warn(message: str) -> None:
    print("pickdesk:", " ".join(message.splitlines()), file=sys.stderr, flush=True)


@contextmanager
def progress(title: str) -> Iterator[Callable[[float], None]]:
    """Show a bar on a terminal. Yields a function that takes the share done, from 0 to 1."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(title, total=1.0)
        yield lambda share: bar.update(task, completed=share)
