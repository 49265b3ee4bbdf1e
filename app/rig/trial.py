"""A picking trial on the simulated rig, run faster than real time and scored from the simulator's basket."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from app.models.lighting.proposals import finder
from app.models.perception.pipeline import Perception
from app.models.perception.settings import PerceptionSettings
from app.models.perception.types import Detects
from app.models.picking.picker import Picker
from app.models.picking.policies import POLICIES
from app.models.picking.types import Action, Phase, PickerStatus, PickResult
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.rig.tuning import tune
from app.sim.clock import SimClock
from app.sim.world import FRUIT_A_PLANT

FIRST_SIGHT_S = 3.0


@dataclass(frozen=True)
class Trial:
    offered: int
    picked: int
    """Fruit that landed in the basket."""
    harmed: int
    """Young buds and flowers that were cut."""
    duration_s: float
    """All simulated time: waits, second tries and skips too."""
    tries: int
    halts: tuple[str, ...]
    """Why Auto left fruit on a plant, each time it did."""

    @property
    def mean_cycle_s(self) -> float:
        return self.duration_s / self.offered


def run_trial(
    settings: RigSettings,
    detector: Detects,
    count: int,
    policy: str = "predict",
    on_result: Callable[[PickResult], object] = lambda result: None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> Trial:
    """Offer `count` fruit, a plant at a time. Each plant arrives shaken, as a pick would have left it."""
    clock = SimClock()
    rig = Rig(settings, clock)
    world = rig.world
    assert world is not None, "A trial needs the simulated rig."
    world.regrows = False
    if rig.night is not None:  # Tuned on one plant, and then kept for all the others.
        with rig.lamp.studio(rig.read) as studio:
            tune(studio, "linear", finder(detector, rig.crop))
    perception = Perception(detector, rig.crop, PerceptionSettings(rest_method=POLICIES[policy].rest_method))
    offered = tries = 0

    def report(result: PickResult) -> None:
        nonlocal tries
        tries += 1
        on_result(result)
        on_progress((offered - world.pickable_left) / count)
        if not world.pickable_left:
            picker.request(Action.END_AUTO)

    picker = Picker(rig.guard, rig.crop, report, policy)

    def tick() -> PickerStatus:
        frame = rig.read(timeout_s=0.1)
        return picker.tick(None if frame is None else perception.process(frame))

    def clear_plant() -> None:
        until_s = clock.now_s() + FIRST_SIGHT_S
        while Action.AUTO in tick().unavailable and clock.now_s() < until_s:
            pass
        picker.request(Action.AUTO)
        while tick().phase not in (Phase.IDLE, Phase.STOPPED):
            pass

    started_s, halts = clock.now_s(), []
    try:
        for plants_left in range(ceil(count / FRUIT_A_PLANT), 0, -1):
            fruit = ceil((count - offered) / plants_left)
            offered += fruit
            world.regrow(fruit)
            if world.sway:
                world.shake()
            perception.reset()
            picker.request(Action.EMPTY_BASKET)
            clear_plant()
            if world.pickable_left:
                halts.append(picker.status.message)
        duration_s = clock.now_s() - started_s
    finally:
        rig.close()
    return Trial(count, world.basket_count, world.harmed, duration_s, tries, tuple(halts))
