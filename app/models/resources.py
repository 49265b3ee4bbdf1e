"""Where the shipped files are."""

from importlib.resources import files
from pathlib import Path


def resource(*parts: str) -> Path:
    return Path(str(files("app.resources").joinpath(*parts)))
