"""Joins the emulator's I/O to the simulated orchard."""

from app.devices.aubo.settings import GripperSettings
from app.models.hardware import Gripper
from app.sim.emulator.remote import Remote
from app.sim.world import World


class RehearsalGripper:
    """The Gripper protocol. The simulated jaws move only once the controller has taken the command."""

    def __init__(self, wired: Gripper, world: World, port: int, wiring: GripperSettings) -> None:
        self._wired, self._world, self._remote, self._wiring = wired, world, Remote(port), wiring

    def grip(self) -> None:
        self._wired.grip()
        self._world.grip()

    def release(self) -> None:
        self._wired.release()
        self._world.release()

    def set_cutter(self, on: bool) -> None:
        self._wired.set_cutter(on)
        self._world.set_cutter(on)

    def holds_fruit(self) -> bool | None:
        wiring = self._wiring
        if wiring.fruit_input is not None:
            level = self._world.holds_fruit() == wiring.fruit_when_high
            self._remote.call(
                "set_input", "Tool" if wiring.bank == "tool" else "Standard", wiring.fruit_input, level
            )
        return self._wired.holds_fruit()
