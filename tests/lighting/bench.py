"""A small still life under the simulated night: a photograph costs a few milliseconds."""

from functools import cache

import cv2
import numpy as np

from app.models.frames import Frame
from app.models.images import write_image
from app.models.lighting.patches import Regions
from app.rig.lamps import RigLamp
from app.rig.tuning import tune
from app.sim.clock import SimClock
from app.sim.layers import Layers, Material
from app.sim.night import Night, SimLamp

ORANGE, RED, YELLOW_GREEN = (20, 140, 240), (40, 35, 180), (60, 190, 170)
REGIONS = Regions(fruit=((85, 75, 115, 105),), leaf=((190, 60, 230, 100),))
SKY = (280, 5, 310, 25)
SEARCH_COLOURS = [(255, 255, 255), (0, 0, 0), (110, 110, 110), (150, 0, 0), (0, 255, 0), (0, 0, 255)]


@cache
def still_life(peel=ORANGE, shift_px=0):
    y, x = np.mgrid[:180, :320]
    veins = cv2.resize(np.random.default_rng(0).uniform(0.5, 1, (24, 40)), (320, 180), interpolation=0)
    away = ((x - 100 - shift_px) ** 2 + (y - 90) ** 2) / 30**2
    fruit, sky = away < 1, (x > 270) & (y < 35)
    return Layers(
        np.where(fruit[..., None], peel, (50, 105, 62)).astype(np.uint8),
        np.select([fruit, sky], [0.4, 100], 0.46).astype(np.float32),
        np.select([fruit, sky], [Material.FRUIT, Material.SKY], Material.LEAF).astype(np.uint8),
        np.select([fruit, sky], [np.sqrt(abs(1 - away)), 0], veins).astype(np.float32),
    )


class Bench:
    """It is its own camera, whose frames arrive late."""

    def __init__(self, seed=1, peel=ORANGE, driver=None, settle_s=0.4, delay_s=0.08):
        self.clock, self.night, self.layers = SimClock(), Night(seed), still_life(peel)
        self.light, self.delay_s = SimLamp(self.clock), delay_s
        self.lamp = RigLamp(driver or self.light, self, self.clock, settle_s)
        self.locked, self.can_lock, self.only_claims_lock = False, True, False

    def lock_exposure(self, locked):
        self.locked = locked and self.can_lock
        return self.locked

    def read(self, timeout_s):
        self.clock.sleep(1 / 30)
        time_s, locked = self.clock.now_s() - self.delay_s, self.locked and not self.only_claims_lock
        return Frame(self.night.develop(self.layers, self.light.drive_at(time_s), locked=locked), time_s)

    def studio(self, alive=lambda: None):
        return self.lamp.studio(self.read, alive)

    def tune(self, method="linear", regions=REGIONS, tell=lambda shot: None):
        with self.studio() as studio:
            return tune(studio, method, regions, tell)

    def photograph_into(self, folder, colours=SEARCH_COLOURS, name="{}_{}_{}.png"):
        with self.studio() as studio:
            studio.meter()
            for rgb in colours:
                write_image(folder / name.format(*rgb), studio.photograph(rgb).bgr)
        return folder
