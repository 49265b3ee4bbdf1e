import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

torch = pytest.importorskip("torch")

from app.models.learning.nets.anchor_code import AnchorCode, survey_joints  # noqa: E402

QUARTER_TURNS = st.sampled_from([0, np.pi / 2, np.pi, -np.pi / 2, -np.pi])
ANGLES = QUARTER_TURNS | st.floats(-np.pi, np.pi)
BUDS = st.tuples(
    st.tuples(*[st.floats(2, 300)] * 3), st.tuples(*[ANGLES] * 3) | ANGLES.map(lambda a: (a,) * 3)
)


def bud(lengths, angles):
    steps = np.array(lengths)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return np.vstack([(0, 0), steps]).cumsum(axis=0) + 200


@given(st.lists(BUDS, min_size=1, max_size=8))
def test_encoding_then_decoding_returns_any_bud(shapes):
    buds = np.array([bud(*shape) for shape in shapes])
    code, joints = AnchorCode(survey_joints(buds)), torch.tensor(buds).float()
    length_ids, angle_ids, relatives = code.encode(joints)
    logits = torch.logit(((relatives - code.bias) / code.gain).double()).float()
    assert logits.isfinite().all()
    decoded = code.decode(joints[:, 1], length_ids, angle_ids, code.relatives(logits))
    np.testing.assert_allclose(decoded, buds, atol=0.05)


def test_angle_anchors_are_found_across_the_wrap():
    downward = [bud((20, 30, 30), [np.pi / 2 + turn] * 3) for turn in (-1.8, 0, 1.8)]
    assert sorted(survey_joints(np.array(downward))["angles_rad"]) == pytest.approx(
        [np.pi / 2 + 1.8 - 2 * np.pi, np.pi / 2 - 1.8, np.pi / 2]
    )
