"""Lamp tuning on 20 simulated night scenes: `linear` against `bisect` and an exhaustive search."""

import sys
import time
from contextlib import closing
from itertools import product

import numpy as np

from app.models.crops import shipped_crop
from app.models.lighting import search
from app.models.lighting.colour import WHITE
from app.models.lighting.patches import CLIPPED_LEVEL, PEAK, PEAK_SHARE, merit_of
from app.models.lighting.proposals import finder
from app.models.perception.detector import load_detector
from app.models.perception.settings import DETECT_CONF
from app.rig.tuning import night_rig, sight, tune
from benchmarks.common import report

LONG = True
CROPS = ("citrus", "apple", "daylily")
SAMPLED_PIXELS, MOMENTS = 800, 4


def exhaustive(rig, studio, patches):
    """The best colour by the simulator's own optics, with no model: the cube in steps of 32, the limit
    of clipping, and ever finer steps about the best few. Pixels are sampled over a few moments of sway."""
    develop, seen, kinds = rig.camera.develop, [], ([], [])
    rig.camera.develop = lambda layers: seen.append(rig.night.surfaces(layers)) or develop(layers)
    for _ in range(MOMENTS):
        regions, planes = patches.read(studio.photograph(WHITE).bgr).regions, np.dstack(seen[-1])
        for pixels, boxes in zip(kinds, (regions.fruit, regions.leaf), strict=True):
            pixels += [planes[y1:y2, x1:x2].reshape(-1, 2) for x1, y1, x2, y2 in boxes]
    rig.camera.develop = develop
    rng = np.random.default_rng(0)
    kinds = [pixels[np.lexsort(pixels.T)] for pixels in map(np.vstack, kinds)]
    kinds = [pixels[np.linspace(0, len(pixels) - 1, SAMPLED_PIXELS).astype(int)].T for pixels in kinds]
    surfaces, lights = np.hstack(kinds)
    noise = rng.normal(0, rig.night.noise, (len(lights), 3)).astype(np.float32)

    def merit(rgb):
        fruit, leaf = np.split((rig.night.expose(rgb, surfaces, lights) + noise).clip(0, 255), 2)
        return float(
            merit_of(np.array([fruit.mean(0), leaf.mean(0), np.quantile(fruit, PEAK_SHARE, axis=0)]))
        )

    merits = {rgb: merit(rgb) for rgb in product((*range(0, 256, 32), 255), repeat=3)}
    promising = 0.7 * max(merits.values())
    for start, axis in product(
        [rgb for rgb, value in merits.items() if value > promising], np.eye(3, dtype=int)
    ):
        if merits.get(tuple((start + 32 * axis).clip(0, 255).tolist()), 0) > 0:
            continue
        low = start  # The best colours lie on the limit of clipping: find it to one level, along each axis.
        for step in (16, 8, 4, 2, 1):
            higher = tuple((low + step * axis).clip(0, 255).tolist())
            merits[higher] = merit(higher)
            low = higher if merits[higher] > 0 else low
    for step in (16, 8, 8, 4, 4, 2, 2, 1, 1):
        for centre in sorted(merits, key=merits.get)[-4:]:
            for offset in product((-step, 0, step), repeat=3):
                if (rgb := tuple(np.add(centre, offset).clip(0, 255).tolist())) not in merits:
                    merits[rgb] = merit(rgb)
    return max(merits, key=merits.get)


def scene(crop, seed, find):
    """Each winner's distance is the mean of three fresh photographs, taken in turn under one exposure."""
    with closing(night_rig(shipped_crop(crop), seed)) as rig, rig.lamp.studio(rig.read) as studio:
        tuned = tune(studio, "linear", find)
        patches, shots = tuned.patches, tuned.tuning.shots
        readings = iter(shot.reading for shot in shots)
        start_s = time.process_time()
        search.linear(lambda rgb: next(readings))
        computing_s = time.process_time() - start_s

        def photograph(rgb):
            return patches.read(studio.photograph(rgb).bgr)

        winners = (
            tuned.tuning.winner.rgb,
            search.bisect(photograph).winner.rgb,
            exhaustive(rig, studio, patches),
        )
        fresh = [[photograph(rgb) for rgb in winners] for _ in range(3)]
        distances = np.mean([[reading.distance for reading in row] for row in fresh], axis=0)
        peaks = np.mean([[reading.levels[PEAK].max() for reading in row] for row in fresh], axis=0)
        recalls = [sight(rig, studio.photograph(rgb), rgb, find).recall for rgb in (WHITE, winners[0])]
    print(crop, seed, len(shots), winners, distances.round(1), peaks.round(1), recalls, file=sys.stderr)
    return len(shots), computing_s, distances, peaks, recalls


def main(first_seed=101, count=20):
    crops = [CROPS[index % 3] for index in range(count)]
    finders = {
        name: finder(load_detector(shipped_crop(name).model, DETECT_CONF), shipped_crop(name))
        for name in set(crops)
    }
    results = [scene(crop, seed, finders[crop]) for seed, crop in enumerate(crops, first_seed)]
    photographs, computing_s, distances, peaks, recalls = map(np.array, zip(*results, strict=True))
    linear, bisect, best = distances.T
    report("linear: most photographs (simulated)", photographs.max(), "", "10")
    report("linear: mean photographs", photographs.mean())
    report("linear against bisect: worst scene", 100 * (linear / bisect).min(), "%", "99")
    report("linear against bisect: mean", 100 * (linear / bisect).mean(), "%", "over 100")
    report("linear against exhaustive: worst scene", 100 * (linear / best).min(), "%", "98")
    report("linear against exhaustive: mean", 100 * (linear / best).mean(), "%")
    for name, peak in zip(("linear", "bisect", "exhaustive"), peaks.max(axis=0), strict=True):
        report(f"{name}: highest fruit peak in fresh photographs", peak, "levels", str(CLIPPED_LEVEL))
    report("linear: longest computing", computing_s.max(), "s", "1")
    for crop in CROPS:
        totals = recalls[np.equal(crops, crop)].sum(axis=0)
        for light, (found, present) in zip(("white", "tuned"), totals, strict=True):
            report(f"{crop}: recall under {light} light, of {present}", 100 * found / present, "%")
