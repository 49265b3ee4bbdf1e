"""The simulated gripper and cutter."""

from app.sim.world import World


class SimGripper:
    """The Gripper protocol, and no more of the world than that."""

    def __init__(self, world: World) -> None:
        self._world = world

    def grip(self) -> None:
        self._world.grip()

    def release(self) -> None:
        self._world.release()

    def set_cutter(self, on: bool) -> None:
        self._world.set_cutter(on)

    def holds_fruit(self) -> bool:
        return self._world.holds_fruit()
