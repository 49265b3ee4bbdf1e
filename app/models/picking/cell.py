"""The work cell: tool, taught poses, basket, fence and speeds. The base frame has z up, +x to the tree."""

import tomllib
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from app.models.arrays import Array, Transform
from app.models.geometry import from_pose
from app.models.resources import resource
from app.models.settings import Settings
from app.models.text import tr

MAX_TOOL_SPEED_M_S = 0.5

Vector = tuple[float, float, float]
Six = tuple[float, float, float, float, float, float]
TaughtPose = Literal["home", "drop"]
ToolSpeed = Annotated[float, Field(gt=0, le=MAX_TOOL_SPEED_M_S)]


class Region(Settings):
    """A box along the base's axes."""

    name: str = ""
    low_m: Vector
    high_m: Vector

    @model_validator(mode="after")
    def _has_volume(self) -> Self:
        if any(low >= high for low, high in zip(self.low_m, self.high_m, strict=True)):
            raise ValueError(tr("Each of a box's low limits must be below its high limit."))
        return self

    def contains(self, point_m: Array) -> bool:
        limits = zip(self.low_m, point_m.tolist(), self.high_m, strict=True)
        return all(low < value < high for low, value, high in limits)

    def distance_m(self, points_m: ArrayLike) -> Array:
        """From each point (..., 3) to the box's surface: negative inside."""
        beyond = np.maximum(np.subtract(self.low_m, points_m), np.subtract(points_m, self.high_m))
        distance: Array = np.linalg.norm(beyond.clip(0), axis=-1) + beyond.max(-1).clip(max=0)
        return distance


class Capsule(Settings):
    start_m: Vector
    end_m: Vector
    radius_m: float = Field(ge=0.005)


class Tool(Settings):
    """Its origin is the centre of a held fruit. +z is the way in, and the jaws close along x."""

    pose: Six
    """In the flange's frame: x, y, z, rx, ry, rz, as `from_pose` takes them."""
    shape: tuple[Capsule, ...] = Field(min_length=1)
    """All that the flange carries, in its frame, with the jaws open."""
    finger_reach_m: PositiveFloat
    """How far the fingertips stand beyond the origin."""
    palm_m: PositiveFloat = 0.055
    """How far the palm stands behind it."""
    finger_width_m: PositiveFloat = 0.016
    """Along y."""
    close_s: PositiveFloat
    cut_s: PositiveFloat
    open_s: PositiveFloat

    @property
    def flange_T_tool(self) -> Transform:
        return from_pose(self.pose)


class Speeds(Settings):
    """Each speed in m/s caps every part of the arm, in joint moves too."""

    pick_m_s: ToolSpeed = MAX_TOOL_SPEED_M_S
    real_pick_m_s: ToolSpeed = 0.25
    """A real arm picks at the lower of the two."""
    manual_m_s: float = Field(default=0.1, gt=0, le=0.1)
    accel_m_s2: PositiveFloat = 2.0
    joint_rad_s: PositiveFloat = 2.0
    joint_accel_rad_s2: PositiveFloat = 6.0


class Cell(Settings):
    tool: Tool
    mount: Literal["fixed", "wrist"]
    camera_pose: Six
    """Nominal: in the base frame if the camera is fixed, in the flange's if it is on the wrist."""
    home_rad: Six
    """Where the arm waits. A wrist camera looks at the tree from here."""
    drop_rad: Six
    untaught: tuple[TaughtPose, ...] = ()
    """Poses that nobody has set on this arm yet. It does not go to them."""
    basket: Region
    basket_capacity: PositiveInt
    canopy: Region
    """Where fruit is picked. A tool inside it backs out before it goes anywhere else."""
    fence: Region | None = None
    """Every moving link stays inside it. Nothing moves until it is set."""
    keep_out: tuple[Region, ...] = ()
    margin_m: NonNegativeFloat = 0.01
    """Kept from the fence, the basket and the keep-out boxes."""
    standoff_m: PositiveFloat = 0.15
    """How far short of the fruit the tool waits, and a dry run stops."""
    speeds: Speeds = Speeds()

    @property
    def mount_T_camera(self) -> Transform:
        return from_pose(self.camera_pose)

    def taught(self, pose: TaughtPose, joints_rad: ArrayLike) -> Self:
        untaught = tuple(other for other in self.untaught if other != pose)
        return self.changed(**{f"{pose}_rad": tuple(np.ravel(joints_rad).tolist())}, untaught=untaught)


def simulated_cell(mount: Literal["fixed", "wrist"] = "fixed") -> Cell:
    tables = tomllib.loads(resource("cell.toml").read_text("utf-8"))
    mounted = tables.pop("mounts")[mount]
    tables["tool"]["shape"] += mounted.pop("carried", [])
    return Cell(mount=mount, **tables, **mounted)
