"""The simulated stereo camera."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil, floor

import numpy as np

from app.models.arrays import Array, Image, Transform
from app.models.errors import DeviceError
from app.models.frames import Frame, Intrinsics
from app.models.labels.types import Label
from app.models.picking.body import Body
from app.models.text import tr
from app.sim.drawing import robot
from app.sim.drawing.cards import Patch
from app.sim.drawing.mesh import join
from app.sim.drawing.shading import View
from app.sim.labelling import true_label
from app.sim.layers import Layers, Material
from app.sim.plants.site import FRAME_SIZE, LENS
from app.sim.sensor import Sensor
from app.sim.stage import DAYLIGHT, Stage
from app.sim.world import Moment, World

FRAMES_PER_S = 30
DELAY_S = 0.08
SHUTTER_S = 0.008


class SimCamera:
    """The Camera protocol. It draws only the frames that are read."""

    identity = "simulated ZED 2i"
    intrinsics = LENS

    def __init__(self, world: World, mount_T_camera: Transform, *, on_wrist: bool = False) -> None:
        self.world, self.on_wrist = world, on_wrist
        self.mount_T_camera = mount_T_camera
        """The truth, from the base or the flange. Set it to knock the camera."""
        self.plugged = True
        self.locked = False
        self._closed = False
        self.draws_arm = True
        self.develop: Callable[[Layers], Image] | None = None
        """Replaces daylight and the sensor's colour noise. The layers are only lent."""
        self.backdrop: Callable[[Transform, Intrinsics, Transform], tuple[Image, Array]] | None = None
        """Replaces the plant with a picture and its depth, given the camera's and the tool's true poses."""
        self._body = Body(world.arm.kinematics, ())
        self._sensor = Sensor(FRAME_SIZE, LENS.fx, world.seed)
        self._lock = threading.RLock()
        self._stage: Stage | None = None
        self._next_stage: Future[Stage] | None = None
        self._builder = ThreadPoolExecutor(1, "next plant")
        self._robot: tuple[bytes, Patch | None] = b"", None
        self._first_frame = ceil(world.clock.now_s() * FRAMES_PER_S)
        self._next_index = 0
        shape = FRAME_SIZE[::-1]
        planes = ((*shape, 3), np.uint8), (shape, np.float32), (shape, np.uint8), (shape, np.float32)
        self._canvas = Layers(*(np.zeros(*plane) for plane in planes))

    def read(self, timeout_s: float) -> Frame | None:
        if not self.plugged or self._closed:
            raise DeviceError(tr("The simulated camera is unplugged. Plug it in again."))
        clock = self.world.clock
        if self.backdrop is None:
            with self._lock:  # Before the frame is chosen, so that a new plant does not make it stale.
                self._prepare_next(self._stage_for(self.world.moment(clock.now_s())).view)
        newest = floor((clock.now_s() - DELAY_S) * FRAMES_PER_S + 1e-6) - self._first_frame
        index = max(newest, self._next_index)
        arrival_s = self._exposure_s(index) + DELAY_S
        wait_s = arrival_s - clock.now_s()
        clock.sleep(min(wait_s, timeout_s))
        if wait_s > timeout_s + 1e-6:
            return None
        with self._lock:
            self._next_index = index + 1
            layers = self._compose(self._exposure_s(index), surface=self.develop is not None)[0]
            bgr = self.develop(layers) if self.develop else self._sensor.colour(layers.bgr, index)
            return Frame(bgr, arrival_s, index, self._sensor.depth(layers.depth_m, index), LENS)

    def lock_exposure(self, locked: bool) -> bool:
        self.locked = locked
        return locked

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._builder.shutdown()
            self._stage = self._next_stage = None

    def base_T_camera(self, time_s: float) -> Transform:
        """The truth."""
        return self._view(self.world.arm.joints_at(time_s)).base_T_camera

    def labels(self, frame: Frame) -> tuple[Label, ...]:
        """The truth about a frame from the last ten seconds. For scoring and training only."""
        return self.labels_at(self._exposure_s(frame.index))

    def labels_at(self, exposure_s: float) -> tuple[Label, ...]:
        with self._lock:
            layers, moment, patches = self._compose(exposure_s, surface=True)
            view, labels = self._view(moment.joints_rad), []
            for index, patch in patches:
                if index is None or not (fruit := moment.plant.fruit[index]).labelled:
                    continue
                if outline := patch.outline(layers):
                    offset_m = moment.fruit_offsets_m[fruit.branch]
                    joints_m = None if fruit.joints_m is None else fruit.joints_m + offset_m
                    if moment.hanging[index] or joints_m is None:
                        labels.append(
                            true_label(*outline, joints_m, view, layers.depth_m, moment.first_id + index)
                        )
            return tuple(label for label in labels if label)

    def _exposure_s(self, index: int) -> float:
        return (self._first_frame + index) / FRAMES_PER_S

    def _view(self, joints_rad: Array) -> View:
        base_T_mount = self.world.arm.kinematics.forward(joints_rad) if self.on_wrist else np.eye(4)
        return View(base_T_mount @ self.mount_T_camera, LENS, FRAME_SIZE)

    def _stage_for(self, moment: Moment) -> Stage:
        view = self._view(np.array(self.world.cell.home_rad))
        if not (self._stage and self._stage.shows(moment.plant, view)):
            ready, self._next_stage = self._next_stage and self._next_stage.result(), None
            self._stage = ready if ready and ready.shows(moment.plant, view) else Stage(moment.plant, view)
        return self._stage

    def _prepare_next(self, view: View) -> None:
        """Drawing a new plant takes most of a second, so begin while the last fruit is being picked."""
        if self._next_stage is None and self.world.regrows and self.world.pickable_left <= 1:
            self._next_stage = self._builder.submit(lambda: Stage(self.world.next_plant(), view))

    def _compose(
        self, time_s: float, *, surface: bool
    ) -> tuple[Layers, Moment, list[tuple[int | None, Patch]]]:
        """Draw one instant. Material and shading are left stale unless `surface` is set."""
        moment, canvas = self.world.moment(time_s), self._canvas
        view = self._view(moment.joints_rad)
        base_T_tool = self.world.base_T_tool(time_s)
        patches = []
        if backdrop := self.backdrop:
            canvas.bgr[:], canvas.depth_m[:] = backdrop(view.base_T_camera, LENS, base_T_tool)
            if surface:
                canvas.material[:], canvas.shading[:] = Material.GROUND, canvas.bgr[..., 1] / 255
        else:
            stage = self._stage_for(moment)
            scenery = stage.scenery(view)
            canvas.bgr[:], canvas.depth_m[:] = scenery.bgr, scenery.depth_m
            if surface:
                canvas.material[:], canvas.shading[:] = scenery.material, scenery.shading
            earlier = self.world.moment(time_s - SHUTTER_S)
            if earlier.plant is not moment.plant:
                earlier = moment
            patches = stage.patches(view, moment, earlier, base_T_tool, surface=surface)
        for _, patch in patches:
            patch.paste(canvas, surface=surface)
        if self.draws_arm and (arm := self._robot_patch(moment, view, base_T_tool, surface)):
            arm.paste(canvas, surface=surface)
        return canvas, moment, patches

    def _robot_patch(self, moment: Moment, view: View, base_T_tool: Transform, surface: bool) -> Patch | None:
        key = np.concatenate(
            [moment.joints_rad, [moment.closure, surface], view.base_T_camera.ravel()]
        ).tobytes()
        if key != self._robot[0]:
            world = self.world
            links = robot.links(self._body.capsules(moment.joints_rad), self._body.capsule_radii_m)
            hand = robot.gripper(base_T_tool, world.crop, world.cell.tool.finger_reach_m, moment.closure)
            self._robot = key, robot.robot_patch(join([links, hand]), view, DAYLIGHT, surface=surface)
        return self._robot[1]
