import json
from dataclasses import replace

import numpy as np
import pytest

from app.models.calibration.chain import Chain
from app.models.calibration.motions import inverses, motion
from app.models.calibration.pose_files import MODES
from app.models.geometry import invert

CAMERAS = {
    "wrist": motion((0.03, -0.11, 0.05), (0.2, -0.1, 1.4)),
    "fixed": motion((0.7, 0.2, 1.1), (2.7, 0.4, -0.3)),
}
BOARDS = {
    "wrist": motion((0.6, 0.1, 0.05), (2.9, 0.5, 0.1)),
    "fixed": motion((0.02, -0.05, 0.16), (0.3, 0.2, 0.9)),
}


def make_chain(mount="wrist", count=15, seed=0, noise=1.0, turns_rad=None):
    """Exact poses of a camera at CAMERAS[mount], plus `noise` times 0.3 mm and 0.05° on the board's."""
    random = np.random.default_rng(seed)
    turns_rad = random.uniform(-0.45, 0.45, (count, 3)) if turns_rad is None else turns_rad
    views = np.array([motion(random.uniform(-0.12, 0.12, 3) + (0, 0, 0.5), turn) for turn in turns_rad])
    holder_T_mount = BOARDS[mount] @ inverses(views) @ invert(CAMERAS[mount])
    errors = [motion(*random.normal(0, [[3e-4], [9e-4]], (2, 3)) * noise) for _ in views]
    return Chain(mount, holder_T_mount if mount == "wrist" else inverses(holder_T_mount), views @ errors)


def spoilt(chain, index, by):
    boards = chain.camera_T_board.copy()
    boards[index] = boards[index] @ by
    return replace(chain, camera_T_board=boards)


@pytest.fixture
def write_pairs(tmp_path):
    def write(chain, **fields):
        pairs = zip(chain.base_T_flange.tolist(), chain.camera_T_board.tolist(), strict=True)
        document = {"mode": MODES[chain.mount], "units": "m"}
        document["pairs"] = [{"T_base_ee": arm, "T_cam_target": board} for arm, board in pairs]
        (tmp_path / "pairs.json").write_text(json.dumps(document | fields))
        return tmp_path / "pairs.json"

    return write
