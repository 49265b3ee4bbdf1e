import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of real data beside the checkout."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def workspace_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's own workspace."""
    folder = tmp_path_factory.mktemp("workspace")
    monkeypatch.setenv("PICKDESK_WORKSPACE", str(folder))
    return folder


@dataclass
class CommandResult:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def pickdesk(capfd):
    """Runs a command line in this process."""
    from app.cli.main import run

    def command(*arguments):
        code = run([str(argument) for argument in arguments])
        return CommandResult(code, *capfd.readouterr())

    return command
