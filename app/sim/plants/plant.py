"""A plant at rest, as the physics and the renderer need it."""

from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array
from app.sim.drawing.landscape import Landscape
from app.sim.drawing.mesh import Mesh
from app.sim.drawing.shading import View


@dataclass(frozen=True, eq=False)
class Fruit:
    """A fruit or a bud. Its mesh is owned by its index in `Plant.fruit`."""

    branch: int
    rest_m: Array
    """A fruit's centre, or a bud's cut point."""
    size_m: float
    """Diameter, or length along the joints."""
    radius_m: float
    """Of its body, around `shape_m`."""
    mesh: Mesh
    pickable: bool
    """Ripe, in plain view and in reach."""
    joints_m: Array | None = None
    labelled: bool = True
    """False for what the detector should not report, such as an open flower."""
    ripe: bool = True

    @property
    def shape_m(self) -> Array:
        """Points along its middle, starting at `rest_m`."""
        if self.joints_m is None:
            return self.rest_m[None]
        return np.column_stack([np.interp(np.arange(13) / 4, range(4), axis) for axis in self.joints_m.T])


@dataclass(frozen=True, eq=False)
class Branch:
    tip_m: Array
    pendulum_m: float | None
    """From the tip to the centre of the fruit that hangs there; None if its fruit is held stiffly."""
    mesh: Mesh | None
    """The wood and leaves that move with it."""


@dataclass(frozen=True, eq=False)
class Plant:
    fruit: tuple[Fruit, ...]
    branches: tuple[Branch, ...]
    scenery: Mesh
    """What never moves."""
    landscape: Landscape
    distant: tuple[Fruit, ...] = ()
    """Too far back to reach, or to be seen moving. Their owners are numbered on from `fruit`."""

    @property
    def meshes(self) -> list[Mesh]:
        parts: list[Branch | Fruit] = [*self.branches, *self.fruit, *self.distant]
        return [
            self.scenery,
            *(part.mesh for part in parts if part.mesh),
        ]


@dataclass(frozen=True, eq=False)
class Shot:
    """A plant posed for a training picture."""

    plant: Plant
    view: View
    subject_m: float
    """How far away the camera is focused."""
    far_blur_px: float
    has_room_for_robot: bool
    """Whether the first fruit stands where an arm could come at it."""
    tags: tuple[str, ...] = ()
    night_share: float = 0.0
    """How often such a picture is taken under the lamp, unless the caller says."""
