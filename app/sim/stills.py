"""Labelled pictures for training: each of a new plant, from a new place, in new light."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from app.models.arrays import Image
from app.models.crops import Crop
from app.models.images import read_image
from app.models.labels.types import Label
from app.sim.conditions import photograph, random_conditions
from app.sim.drawing import robot
from app.sim.drawing.landscape import defocus, overlay
from app.sim.drawing.mesh import Mesh, join
from app.sim.drawing.shading import NEAR_M, Drawing, Shadows, draw, look_along
from app.sim.labelling import true_label
from app.sim.night import training_night
from app.sim.plants.plant import Fruit, Shot
from app.sim.plants.species import SPECIES, label_of

ROBOT_SHARE = 0.25
BACKGROUND_SHARE = 0.4
_SUPERSAMPLING = 1.25
_IN_FOCUS = 1.25
_LEAST_LIT = 28


@dataclass(frozen=True, eq=False)
class Still:
    bgr: Image
    labels: tuple[Label, ...]
    tags: tuple[str, ...]


def still(
    crop: Crop, rng: np.random.Generator, backgrounds: Sequence[Path] = (), night_share: float | None = None
) -> Still:
    """`backgrounds` are photos without fruit, some of which stand in for the landscape."""
    shot = SPECIES[label_of(crop)].shot(crop, rng)
    plant, view = shot.plant, shot.view.scaled(_SUPERSAMPLING)
    night = rng.random() < (shot.night_share if night_share is None else night_share)
    conditions = random_conditions(rng, view, plant.landscape, night=night)
    meshes, tags = plant.meshes, [conditions.tag, *shot.tags]
    if shot.has_room_for_robot and rng.random() < ROBOT_SHARE:
        meshes.append(_reaching_robot(crop, plant.fruit[0], rng))
        tags.append("arm")
    mesh = join(meshes)
    centre_m = view.base_T_camera[:3] @ (0, 0, shot.subject_m * 1.3, 1)
    radius_m = shot.subject_m * (0.4 + view.size[0] / view.intrinsics.fx)
    shadows = Shadows(mesh, conditions.light, centre_m, radius_m, 320)
    drawing = draw(mesh, view, conditions.light, shadows, rng.uniform(0.3, 1.2))

    behind = conditions.landscape.draw(view)
    if backgrounds and rng.random() < BACKGROUND_SHARE:
        behind.bgr[:] = _random_part(
            read_image(backgrounds[int(rng.integers(len(backgrounds)))]), view.size, rng
        )
    layers = overlay(drawing, behind)
    bgr = training_night(layers, rng) if night else layers.bgr
    bgr, depth_m = (cv2.resize(plane, shot.view.size) for plane in (bgr, layers.depth_m))
    bgr = defocus(cv2.GaussianBlur(bgr, (3, 3), 0.45), depth_m, shot.subject_m * _IN_FOCUS, shot.far_blur_px)
    labels = _labels(shot, drawing, depth_m) if drawing else ()
    if night:
        return Still(bgr, tuple(label for label in labels if _is_lit(label, bgr)), tuple(tags))
    return Still(photograph(bgr, rng), labels, tuple(tags))


def _is_lit(label: Label, bgr: Image) -> bool:
    x1, y1, x2, y2 = map(int, label.box)
    return bool(np.quantile(bgr[y1 : y2 + 1, x1 : x2 + 1].max(axis=2), 0.9) >= _LEAST_LIT)


def _labels(shot: Shot, drawing: Drawing, depth_m: Image) -> tuple[Label, ...]:
    fruit, view = (*shot.plant.fruit, *shot.plant.distant), shot.view
    shown = np.bincount(drawing.owner.ravel() + 1, minlength=len(fruit) + 1)[1:] / _SUPERSAMPLING**2
    labels = []
    for index in np.flatnonzero(shown):
        mesh = fruit[index].mesh
        pixels, depths_m = view.project(mesh.points_m)
        if not fruit[index].labelled or depths_m.min() < NEAR_M:
            continue
        corners = pixels[mesh.quads[mesh.owner[mesh.quads[:, 0]] == index]] + 0.5
        (ax, ay), (bx, by) = (corners[:, 2] - corners[:, 0]).T, (corners[:, 3] - corners[:, 1]).T
        area_px = abs(ax * by - ay * bx).sum() / 4  # Half of a closed surface faces the camera.
        corners = corners.reshape(-1, 2).clip(0, view.size)
        (x1, y1), (x2, y2) = corners.min(axis=0), corners.max(axis=0)
        away_m = depths_m.mean()
        blur_px = (1 - shot.subject_m * _IN_FOCUS / away_m) * shot.far_blur_px
        sharp = blur_px < 0.6 * fruit[index].radius_m * view.intrinsics.fx / away_m
        visible = shown[index] / area_px
        labels.append(
            true_label((x1, y1, x2, y2), visible, fruit[index].joints_m, view, depth_m, sharp=sharp)
        )
    return tuple(label for label in labels if label)


def _reaching_robot(crop: Crop, fruit: Fruit, rng: np.random.Generator) -> Mesh:
    way_in = rng.normal((0.8, 0, 0.65), (0.05, 0.25, 0.15))
    base_T_tool = look_along(way_in, fruit.rest_m - way_in * rng.choice([0, rng.uniform(0, 0.2)]))
    wrist_m = base_T_tool[:3] @ (0, 0, -0.24, 1)
    forearm_m = np.array([[wrist_m, wrist_m + rng.normal((-0.3, 0, -0.4), 0.12)]])
    # Arms come in orange and red too, and must not pass for fruit.
    rgb = robot.LINK_RGB if rng.random() < 0.6 else (240, int(rng.integers(40, 140)), 25)
    hand = robot.gripper(base_T_tool, crop, 0.03, rng.random())
    return join([hand, robot.links(forearm_m, np.array([0.043]), rgb)])


def _random_part(photo: Image, size: tuple[int, int], rng: np.random.Generator) -> Image:
    whole = np.array(photo.shape[1::-1])
    part = (np.array(size) * min(whole / size) * rng.uniform(0.7, 1)).astype(int).clip(1)
    x, y = rng.integers(0, whole - part + 1)
    return cv2.resize(photo[y : y + part[1], x : x + part[0]], size, interpolation=cv2.INTER_CUBIC)
