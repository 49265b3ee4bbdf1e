from collections import defaultdict

import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.errors import DeviceError
from app.models.frames import Frame, Intrinsics
from app.models.perception.rest import estimate_rests, is_long_enough, level_axes
from app.models.perception.types import Detection, Observation, RestEstimate, Sighting, Track
from app.models.picking.cell import simulated_cell
from app.models.picking.guard import MotionGuard
from app.models.picking.picker import Picker
from app.models.picking.policies import POLICIES
from app.models.picking.types import Phase
from app.sim.arm import SimArm
from app.sim.clock import SimClock
from app.sim.gripper import SimGripper
from app.sim.world import World

LENS = Intrinsics(133, 133, 159.5, 89.5)


class Link:
    """Stands between the guard and a device: it logs each command, and can be cut."""

    def __init__(self, device, log):
        self.device, self.log, self.up = device, log, True

    def __getattr__(self, name):
        def call(*arguments):
            if not self.up:
                raise DeviceError("The link is down.")
            if name not in ("state", "holds_fruit"):
                self.log.append((name, *arguments))
            return getattr(self.device, name)(*arguments)

        return call


class Bench:
    """The simulated arm, gripper and plant under a real picker. Nothing is drawn: the tracks are the
    truth with noise, 80 ms late, and the depth image is whatever a test paints into `depth_m`."""

    def __init__(
        self, crop="citrus", *, fruit=2, seed=1, policy="predict", sway=False, wind=1.0, real=False, **changes
    ):
        self.clock, self.crop = SimClock(), shipped_crop(crop)
        self.cell = simulated_cell(changes.pop("mount", "fixed")).changed(**changes)
        self.arm = SimArm(self.clock, self.cell.home_rad)
        self.world = World(
            self.crop, seed, self.clock, self.cell, self.arm, sway=sway, wind=wind, fruit=fruit
        )
        self.world.regrows = False
        self.gripper = SimGripper(self.world)
        self.log, self.results = [], []
        self.arm_link, self.gripper_link = Link(self.arm, self.log), Link(self.gripper, self.log)
        self.policy, self.real = policy, real
        self.restart()
        self.bgr = np.full((180, 320, 3), 128, np.uint8)
        self.depth_m = np.full((180, 320), 3.0, np.float32)
        self.camera_up = True
        self.occluded, self.hidden = set(), set()
        self.scores, self.paths = defaultdict(lambda: 0.9), defaultdict(list)
        self._rng = np.random.default_rng(seed)

    def restart(self, handover=None):
        devices = self.arm_link, self.gripper_link
        self.guard = MotionGuard(*devices, self.cell, self.clock, self.arm.kinematics, real=self.real)
        self.picker = Picker(self.guard, self.crop, self.results.append, self.policy, handover)

    @property
    def fruit(self):
        return [fruit for fruit in self.world.truth() if fruit.pickable]

    @property
    def outcomes(self):
        return [result.outcome for result in self.results]

    @property
    def joints_rad(self):
        return self.arm.state().joints_rad

    @property
    def tool_m(self):
        return self.guard.checker.base_T_tool(self.joints_rad)[:3, 3]

    def sent(self, *names):
        return [entry for entry in self.log if entry[0] in names]

    def tick(self, count=1):
        for _ in range(count):
            self.clock.sleep(1 / 30)
            status = self.picker.tick(self.observe() if self.camera_up else None)
        return status

    def until(self, condition, limit_s=40):
        for _ in range(30 * limit_s):
            if condition(status := self.tick()):
                return status
        raise AssertionError(f"Still in {status.phase}: {status.message}")

    def press(self, action):
        """Returns the status once whatever the button started is over."""
        self.picker.request(action)
        return self.until(lambda status: status.phase in (Phase.IDLE, Phase.STOPPED))

    def press_until(self, action, phase, ticks=0):
        self.picker.request(action)
        status = self.until(lambda status: status.phase is phase)
        return self.tick(ticks) if ticks else status

    def observe(self):
        time_s = self.clock.now_s() - 0.08
        joints_rad, pose = self.arm.joints_at(time_s), self.cell.mount_T_camera
        if self.cell.mount == "wrist":
            pose = self.arm.kinematics.forward(joints_rad) @ pose
        seen = [f for f in self.world.truth(time_s) if f.pickable and f.id not in self.hidden]
        for fruit in seen:
            noise_m = self._rng.normal(0, (0.001, 0.0005, 0.0005))
            self.paths[fruit.id].append((time_s, *(fruit.centre_m + noise_m)))
            del self.paths[fruit.id][: -150 if self.world.sway else -1]
        seen = [(fruit, np.array(self.paths[fruit.id])) for fruit in seen]
        seen = [(fruit, path) for fruit, path in seen if is_long_enough(path[:, 0]) or not self.world.sway]
        method, paths = POLICIES[self.policy].rest_method, [path for _, path in seen]
        if self.world.sway and paths:
            rests = estimate_rests(method, paths, self.crop.clearance_m, level_axes(pose))
        else:  # Still fruit needs no predictor, which is most of a tick's cost.
            rests = [RestEstimate(time_s, path[-1, 1:], 0.002, 0.002, time_s) for path in paths]
        tracks = []
        for (fruit, path), rest in zip(seen, rests, strict=True):
            score, joints = self.scores[fruit.id], ((0, 0),) * len(self.crop.joints)
            detection = Detection(
                self.crop.classes[0], score, (0, 0, 1, 1), joints, fruit.id in self.occluded
            )
            latest = Sighting(detection, time_s, path[-1, 1:], fruit.size_m, fruit.joints_m)
            trail = np.empty((0, 2)), path[:, 0], path[:, 1:]
            tracks.append(Track(fruit.id, len(path), latest, *trail, rest, None, fruit.size_m))
        return Observation(Frame(self.bgr, time_s, 0, self.depth_m, LENS, pose, joints_rad), tuple(tracks))


@pytest.fixture(scope="session")
def make_bench():
    def make(*arguments, **options):
        bench = Bench(*arguments, **options)
        bench.tick(15 if bench.world.sway else 1)
        return bench

    return make


@pytest.fixture
def bench(make_bench):
    return make_bench()
