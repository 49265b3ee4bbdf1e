"""The policies against swinging fruit."""

import numpy as np
import pytest

from app.models.picking import attempt
from app.models.picking.types import Action, Outcome, Phase


def pick_shaken(make_bench, policy):
    bench = make_bench(sway=True, policy=policy, fruit=3, seed=4)
    bench.world.shake()
    bench.tick(15)
    bench.press(Action.PICK)
    (result,) = bench.results
    assert result.outcome is Outcome.PICKED
    return result


def test_predict_sets_off_before_the_others_and_has_the_fruit_first(make_bench):
    predict, midpoint, still = (pick_shaken(make_bench, name) for name in ("predict", "midpoint", "still"))
    assert predict.timings_s[Phase.OBSERVE] < 1.5
    assert midpoint.timings_s[Phase.OBSERVE] == pytest.approx(2.5, abs=0.6)
    assert np.ptp(still.track.path_m[-30:], axis=0).max() < 0.025
    assert predict.duration_s < min(midpoint.duration_s, still.duration_s)


def test_a_shake_while_the_arm_is_on_its_way_makes_it_wait_beside_the_fruit(make_bench):
    bench = make_bench(sway=True, fruit=1, seed=4)
    bench.press_until(Action.PICK, Phase.APPROACH, ticks=5)
    bench.world.shake()
    bench.until(lambda status: status.phase is Phase.IDLE)
    assert bench.outcomes == [Outcome.PICKED]
    assert bench.results[0].timings_s[Phase.WAIT] > 0.5


def test_in_a_gale_it_waits_then_skips_and_says_so(make_bench, monkeypatch):
    monkeypatch.setattr(attempt, "PATIENCE_S", 3.0)
    monkeypatch.setattr(attempt, "WAIT_BESIDE_S", 2.0)
    bench = make_bench(sway=True, wind=12, fruit=1)
    bench.tick(60)
    assert "wind" in bench.press(Action.PICK).message
    assert bench.outcomes == [Outcome.SKIPPED] and not bench.sent("grip")
