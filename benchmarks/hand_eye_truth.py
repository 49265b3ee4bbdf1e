"""Hand-eye error against the simulator's truth, from rendered boards, beside OpenCV's five solvers."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.boards import Board
from app.models.calibration.chain import Mount
from app.models.calibration.closed_forms import METHODS, closed_forms
from app.models.calibration.motions import motion
from app.models.calibration.shots import Shot, chain_of
from app.models.calibration.solve import solve
from app.models.calibration.station import Station
from app.models.calibration.tour import collect
from app.models.geometry import angle_between_rad
from app.models.picking.cell import simulated_cell
from app.models.picking.kinematics import Kinematics
from app.rig.rig import Rig
from app.rig.settings import RigSettings, SimulatorSettings
from app.sim.clock import SimClock
from benchmarks.common import report

LONG = True
SEEDS = 20
MOUNTS: tuple[Mount, ...] = ("fixed", "wrist")


@dataclass(frozen=True)
class Noise:
    """Standard deviations. The corners' comes on top of the 0.03 px that the sensor's noise leaves."""

    corner_px: float
    joint_deg: float = 0.0
    flange_mm: float = 0.0
    flange_deg: float = 0.0


CONDITIONS = {
    "0.2 px, 0.01° a joint": Noise(0.2, joint_deg=0.01),
    "0.2 px, 0.2 mm and 0.02° at the flange": Noise(0.2, flange_mm=0.2, flange_deg=0.02),
    "sensor noise alone, 0.01° a joint": Noise(0.0, joint_deg=0.01),
    "0.5 px, 0.03° a joint": Noise(0.5, joint_deg=0.03),
}


@dataclass(frozen=True)
class Tour:
    mount: Mount
    seed: int
    shots: Sequence[Shot]
    joints_rad: Sequence[Array]
    mount_T_camera: Transform


def tour(mount: Mount, seed: int) -> Tour:
    """The page's automatic collection, with the camera up to 20 mm and 2° from where the cell says."""
    knock = np.random.default_rng(seed).uniform(-1, 1, 6) * np.repeat((0.02, np.radians(2)), 3)
    simulator = SimulatorSettings(seed=seed, camera_knock=tuple(knock))
    joints_rad = []
    with closing(
        Rig(RigSettings(simulated_cell=simulated_cell(mount), simulator=simulator), SimClock())
    ) as rig:
        rig.calibration.show_board(Board())
        station = Station(rig.guard, rig.read, Board())
        shots = collect(station, on_shot=lambda shot: joints_rad.append(station.joints_rad))
        return Tour(mount, seed, shots, joints_rad, rig.camera.mount_T_camera)


def errors(made: Tour, noise: Noise) -> dict[str, tuple[float, float]]:
    """Millimetres and degrees from the truth, for PickDesk and for each closed form, on the same samples."""
    normal, shots = np.random.default_rng([made.seed, 1]).normal, []
    for shot, joints_rad in zip(made.shots, made.joints_rad, strict=True):
        flange = Kinematics().forward(joints_rad + np.radians(normal(0, noise.joint_deg, 6)))
        flange = flange @ motion(
            normal(0, noise.flange_mm, 3) / 1000, np.radians(normal(0, noise.flange_deg, 3))
        )
        corners_px = normal(shot.view.corners_px, noise.corner_px)
        shots.append(replace(shot, base_T_flange=flange, view=replace(shot.view, corners_px=corners_px)))
    chain, truth = chain_of(made.mount, Board(), shots[0].lens, shots), made.mount_T_camera
    answers = closed_forms(chain) | {"PickDesk": solve(chain).mount_T_camera}
    return {
        name: (1000 * np.linalg.norm((answer - truth)[:3, 3]), np.degrees(angle_between_rad(answer, truth)))
        for name, answer in answers.items()
    }


def compare(tours: Sequence[Tour]) -> None:
    for condition, noise in CONDITIONS.items():
        runs = [errors(made, noise) for made in tours]
        ours, *theirs = (
            np.median([run.get(name, (np.inf, np.inf)) for run in runs], axis=0)
            for name in ("PickDesk", *METHODS)
        )
        title = f"{tours[0].mount}, {condition}"
        for own, best, unit, limit in zip(ours, np.min(theirs, axis=0), ("mm", "°"), (1, 0.1), strict=True):
            report(f"{title}: error", own, unit, f"< {limit}")
            report(f"{title}: over OpenCV's best, {best:.3g} {unit}", own / best, "", "< 0.5")


def main() -> None:
    for mount in MOUNTS:
        compare([tour(mount, seed) for seed in range(SEEDS)])
