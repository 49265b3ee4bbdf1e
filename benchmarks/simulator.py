"""What the simulator costs: a live frame, a new plant, and `pickdesk render`."""

import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

from app.models.crops import shipped_crops
from app.models.picking.cell import simulated_cell
from app.sim.arm import SimArm
from app.sim.camera import SimCamera
from app.sim.clock import SimClock
from app.sim.drawing.shading import look_along
from app.sim.world import World
from benchmarks.common import command, median_ms, report

IMAGES = 20


def main() -> None:
    for crop in shipped_crops().values():
        clock, cell = SimClock(), simulated_cell()
        world = World(crop, 0, clock, cell, SimArm(clock, cell.home_rad))
        with closing(SimCamera(world, cell.mount_T_camera)) as camera:
            time_live(camera)
        with tempfile.TemporaryDirectory() as scratch:
            seconds = command("render", "--crop", crop.name, "--count", IMAGES, "--out", Path(scratch))[0]
        report(f"pickdesk render, {IMAGES} {crop.name} images, whole command", seconds, "s")


def time_live(camera: SimCamera) -> None:
    world, name = camera.world, camera.world.crop.name

    def new_plant() -> None:
        world.regrow()
        camera.read(1.0)

    def reach() -> None:
        joints_rad[0] += 0.0005
        world.arm.place(joints_rad)
        camera.read(1.0)

    report(f"{name}: a new plant and its first frame", median_ms(new_plant, 3), "ms")
    world.shake()
    report(f"{name}: a 720p frame with depth", median_ms(lambda: camera.read(1.0), 45), "ms", "< 33")
    way_in = np.array([0.64, 0, 0.77])
    base_T_flange = look_along(way_in, world.truth()[0].rest_m - 0.3 * way_in)
    joints_rad = world.arm.kinematics.inverse(base_T_flange, world.cell.home_rad)
    report(f"{name}: the same with the arm moving in view", median_ms(reach, 21, 4), "ms", "< 33")
