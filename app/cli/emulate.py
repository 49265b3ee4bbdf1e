"""`pickdesk emulate`."""

from contextlib import suppress
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from app.cli.output import JsonFlag, emit

_FAULTS: dict[str, list[tuple[object, ...]]] = {
    "protective-stop": [("protective_stop",)],
    "emergency-stop": [("emergency_stop", True), ("emergency_stop", False)],
    "drop-link": [("drop_links",)],
    "refuse": [("refuse", "moveLine", -14)],
    "delay": [("delay", "moveLine", 3.0)],
}


def emulate(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = 30004,
    mount: Literal["fixed", "wrist"] = "fixed",
    fault: Literal["protective-stop", "emergency-stop", "drop-link", "refuse", "delay"] | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the AUBO controller emulator on loopback, until it is interrupted.

    Parameters
    ----------
    port
        0 takes any free one.
    mount
        The arm starts at the simulated cell's home pose for this camera mounting.
    fault
        Give this fault to the emulator that is already running on the port, and exit.
    """
    if fault is not None:
        from app.sim.emulator.remote import Remote

        for name, *values in _FAULTS[fault]:
            Remote(port).call(str(name), *values)
        emit({"port": port, "fault": fault}, f"Sent {fault} to the emulator on port {port}.", as_json=as_json)
        return

    import numpy as np

    from app.models.picking.cell import simulated_cell
    from app.sim.emulator.server import serve

    def announce(bound: int) -> None:
        text = f"The controller emulator listens on 127.0.0.1, port {bound}. Press Ctrl+C to end it."
        emit({"port": bound}, text, as_json=as_json)

    with suppress(KeyboardInterrupt):
        serve(port, np.array(simulated_cell(mount).home_rad), announce)
