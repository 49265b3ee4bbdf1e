"""`pickdesk` with no command: the window."""

import os
import sys

from app.models.errors import PickDeskError

_DISPLAY_SETTINGS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def require_display() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_SETTINGS)):
        raise PickDeskError(
            "There is no display to open the window on. Commands work without one: "
            "try `pickdesk pick --crop citrus --count 3 --seed 1`."
        )


def spare_the_cores() -> None:
    """The workers already fill them; pools of spinning threads would only take them from the window."""
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


def window() -> None:
    """Open the console."""
    require_display()
    spare_the_cores()
    try:
        from app.views.shell.launch import run_console
    except ImportError as error:
        raise PickDeskError(f"The window cannot start ({error}). Run `pickdesk doctor`.") from None
    run_console()
