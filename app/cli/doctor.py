"""`pickdesk doctor`."""

from itertools import chain
from pathlib import Path

from app.cli.output import JsonFlag, emit
from app.cli.window import require_display
from app.models.errors import PickDeskError


def doctor(*, bundle: Path | None = None, as_json: JsonFlag = False) -> None:
    """Say what is installed, what is missing and how to mend it. It moves nothing.

    Parameters
    ----------
    bundle
        Also write a diagnostics bundle for support to this new .zip file.
    """
    from app.models.store.diagnostics import write_diagnostics
    from app.models.store.workspace import default_folder
    from app.rig.checks import finding
    from app.rig.health import examine

    lines = []
    for found in chain(examine(), [finding("Window", _window, optional=True)]):
        lines.append(str(found))
        record = {"check": found.name, "ok": found.ok, "optional": found.optional, "detail": found.text}
        emit(record, lines[-1], as_json=as_json)
    if bundle is not None:
        write_diagnostics(default_folder(), bundle, lines)
        emit({"bundle": str(bundle)}, f"Wrote {bundle}.", as_json=as_json)


def _window() -> str:
    from app.rig.health import ask_child

    require_display()
    try:
        return ask_child("Qt", "app.views.shell.probe:report_qt")
    except PickDeskError as error:
        raise PickDeskError(f"{error} installer/run.py adds the system libraries that Qt needs.") from None
