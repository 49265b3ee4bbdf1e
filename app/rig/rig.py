"""The devices that the settings name, joined into one rig."""

from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from app.models.arrays import Array, Transform
from app.models.clock import WallClock
from app.models.errors import RefusedError
from app.models.frames import Frame
from app.models.geometry import from_pose, invert
from app.models.hardware import Camera, Clock, Gripper
from app.models.lighting.colour import WHITE
from app.models.picking.guard import MotionGuard
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.rig.aubo import AuboArm, WiredGripper
from app.rig.calibration import RigCalibration
from app.rig.cameras import real_camera
from app.rig.lamps import RigLamp, open_lamp
from app.rig.settings import RigSettings
from app.sim.arm import SimArm
from app.sim.camera import SimCamera
from app.sim.emulator.gripper import RehearsalGripper
from app.sim.gripper import SimGripper
from app.sim.night import Night, SimLamp
from app.sim.world import World

if TYPE_CHECKING:
    from app.models.store.attempts import AttemptContext


class Rig:
    """Building one connects, and moves nothing. Raises PickDeskError if the arm cannot be reached."""

    def __init__(
        self, settings: RigSettings, clock: Clock | None = None, workspace: Workspace | None = None
    ) -> None:
        self.settings, self.crop, self.cell = settings, settings.crop, settings.cell
        self.clock = clock or WallClock()
        self.workspace = workspace
        self.world: World | None = None
        """The simulator's controls. Its truth is for scoring only."""
        self.night: Night | None = None
        self.camera_delay_s = settings.camera.delay_s
        with ExitStack() as opened:
            self.arm = self._open_arm()
            opened.callback(self.arm.close)
            self.camera = self._open_camera()
            opened.callback(self.camera.close)
            self.lamp = self._open_lamp()
            opened.callback(self.lamp.close)
            self.gripper = self._open_gripper()
            real = isinstance(self.arm, AuboArm)
            self.guard = MotionGuard(
                self.arm, self.gripper, self.cell, self.clock, self.arm.kinematics, real=real
            )
            self.calibration = RigCalibration(self)
            self._opened = opened.pop_all()

    @property
    def mount_T_camera(self) -> Transform:
        """Where the camera is believed to be."""
        return self.calibration.mount_T_camera

    @property
    def mode(self) -> Literal["simulated", "rehearsal", "real"]:
        """What moves: the simulated arm, the controller emulator under a real arm's rules, or a real arm."""
        if isinstance(self.arm, SimArm):
            return "simulated"
        return "rehearsal" if self.arm.facts.emulated else "real"

    @property
    def simulated(self) -> bool:
        return self.mode != "real"

    def read(self, timeout_s: float) -> Frame | None:
        """The newest frame, with the time of its exposure and where the arm and the camera then were."""
        frame = self.camera.read(timeout_s)
        self.calibration.follow_camera()
        if frame is None:
            return None
        time_s = frame.time_s - self.camera_delay_s
        joints_rad = self.arm.joints_at(time_s)
        base_T_camera = self.mount_T_camera
        if self.cell.mount == "wrist":
            base_T_camera = self._base_T_flange(joints_rad) @ base_T_camera
        return replace(
            frame, time_s=time_s, joints_rad=joints_rad, base_T_camera=base_T_camera, lamplit=self.lamp.lit
        )

    def pulse(self) -> None:
        """Call it ten times a second from the thread that takes Stop. A real arm stops when it ceases."""
        if isinstance(self.arm, AuboArm):
            self.arm.pulse()

    def power_on(self) -> None:
        """Power a real arm and release its brakes. It takes seconds, and moves nothing."""
        if isinstance(self.arm, AuboArm):
            self.arm.power_on()

    def attempt_context(self, model: str) -> "AttemptContext":
        from app.models.store.attempts import AttemptContext

        active = self.calibration.active
        return AttemptContext(self.simulated, model, active.name if active else "", self.lamp.preset)

    def close(self) -> None:
        self.arm.stop()
        self._opened.close()

    def _base_T_flange(self, joints_rad: Array) -> Transform:
        forward, state = self.arm.kinematics.forward, self.guard.state
        if state is None:
            return forward(joints_rad)
        # Calibration uses the controller's own poses, which can differ from ours by a millimetre or two.
        pose: Transform = state.base_T_flange @ invert(forward(state.joints_rad)) @ forward(joints_rad)
        return pose

    def _open_arm(self) -> SimArm | AuboArm:
        if self.settings.arm.kind == "simulated":
            return SimArm(self.clock, self.cell.home_rad)
        return AuboArm(self.settings.arm, self.settings.gripper)

    def _open_camera(self) -> Camera:
        if self.settings.camera.kind != "simulated":
            return real_camera(self.settings.camera)
        if not self.simulated:
            raise RefusedError(tr("A real arm cannot be aimed by the simulated camera. Choose a real one."))
        truth = self.cell.mount_T_camera @ from_pose(self.settings.simulator.camera_knock)
        return SimCamera(self._world(), truth, on_wrist=self.cell.mount == "wrist")

    def _open_lamp(self) -> RigLamp:
        driver, options = open_lamp(self.settings.lamp, self.clock), self.settings.simulator
        lamp = RigLamp(driver, self.camera, self.clock, self.settings.lamp.settle_s)
        if options.night and isinstance(self.camera, SimCamera):
            self.night = Night(options.seed)
            self.night.fall_on(self.camera, driver if isinstance(driver, SimLamp) else SimLamp(self.clock))
            lamp.rgb = WHITE
        return lamp

    def _open_gripper(self) -> Gripper:
        if isinstance(self.arm, SimArm):
            return SimGripper(self._world())
        wired = WiredGripper(self.arm, self.cell.tool.cut_s)
        if self.world is None:
            return wired
        return RehearsalGripper(wired, self.world, self.settings.arm.port, self.settings.gripper)

    def _world(self) -> World:
        if self.world is None:
            options = self.settings.simulator
            self.world = World(
                self.crop, options.seed, self.clock, self.cell, self.arm, sway=options.sway, wind=options.wind
            )
        return self.world
