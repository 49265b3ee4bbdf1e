import math

import pytest
import torch

from app.models.learning.nets.box_loss import box_loss

# A 4 x 2 box centred on (2, 1), against a 3 x 4 one centred on (3.5, 3). They share 2 x 1 of a union of 18,
# their hull is 5 x 5, and their centres are 2.5 apart.
FOUND, TRUE = [0.0, 0, 4, 2], [2.0, 1, 5, 5]
MISS = 1 - 2 / 18
DIOU = MISS + 2.5**2 / 50
ASPECT = 4 / math.pi**2 * (math.atan(3 / 4) - math.atan(4 / 2)) ** 2
GAMMA = 2 - (1 - 2 * math.sin(math.asin(1.5 / 2.5) - math.pi / 4) ** 2)
DISTANCE = 2 - math.exp(-GAMMA * (1.5 / 5) ** 2) - math.exp(-GAMMA * (2 / 5) ** 2)
SHAPE = 2 - math.exp(-1 / 4) - math.exp(-2 / 4)
BY_FORMULA = {
    "giou": MISS + (25 - 18) / 25,
    "diou": DIOU,
    "ciou": DIOU + ASPECT**2 / (MISS + ASPECT),
    "eiou": DIOU + 1**2 / 25 + 2**2 / 25,
    "siou": MISS + (DISTANCE + SHAPE) / 2,
}


@pytest.mark.parametrize("kind", BY_FORMULA)
def test_a_loss_matches_its_formula(kind):
    loss = box_loss(kind, torch.tensor([FOUND]), torch.tensor([TRUE]))
    assert loss.item() == pytest.approx(BY_FORMULA[kind], abs=1e-5)


@pytest.mark.parametrize("kind", BY_FORMULA)
def test_a_perfect_box_costs_nothing_and_a_distant_one_is_pulled_closer(kind):
    found = torch.tensor([TRUE, [20.0, 1, 23, 5]], requires_grad=True)
    losses = box_loss(kind, found, torch.tensor([TRUE, TRUE]))
    losses.sum().backward()
    assert losses[0].item() == pytest.approx(0, abs=1e-5)
    assert found.grad.isfinite().all()
    assert found.grad[1, 0] + found.grad[1, 2] > 0
