import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from app.models.geometry import angle_between_rad, box_iou, from_pose, invert, to_pose


@given(st.lists(st.floats(-3.1, 3.1), min_size=6, max_size=6))
@example([0, 0, 0, 0.3, np.pi / 2, -1.0])
def test_poses_follow_the_controllers_convention_and_round_trip(pose):
    a_T_b = from_pose(pose)
    rotation = Rotation.from_euler("xyz", pose[3:])
    assert a_T_b[:3, :3] == pytest.approx(rotation.as_matrix(), abs=1e-9)
    assert from_pose(to_pose(a_T_b)) == pytest.approx(a_T_b, abs=1e-9)
    assert invert(a_T_b) @ a_T_b == pytest.approx(np.eye(4), abs=1e-9)
    assert angle_between_rad(a_T_b, np.eye(4)) == pytest.approx(rotation.magnitude(), abs=1e-6)


def test_box_overlap():
    assert box_iou([(0, 0, 2, 2)], [(1, 0, 3, 2), (5, 5, 6, 6)]).tolist() == [[1 / 3, 0]]
