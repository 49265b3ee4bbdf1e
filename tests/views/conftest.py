import pytest

from tests.views.console import Console


@pytest.fixture
def open_console(qtbot):
    """Opens the real window on the test's workspace, with no page yet. Takes RigSettings, if any."""
    consoles = []

    def open_one(*arguments, **options):
        consoles.append(Console(*arguments, **options))
        return consoles[-1]

    yield open_one
    for each in consoles:
        each.close()


@pytest.fixture
def console(open_console):
    """The real window on the simulated rig."""
    return open_console()
