"""A workspace of each released format must open whole. The folders beside this file are never regenerated."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app.models.history.records import Filter, details_of, newest
from app.models.history.summary import summarise
from app.models.images import image_size
from app.models.labels.types import NO_JOINT, Joint, Visibility
from app.models.picking.types import Outcome
from app.models.store.calibrations import Calibrations
from app.models.store.labels import LabelStore
from app.models.store.presets import Presets
from app.models.store.workspace import Workspace
from app.rig.settings import load_rig_settings
from app.views.shell.preferences import Preferences
from app.workers.session import Method


def test_format_1(tmp_path):
    with closing(
        Workspace(shutil.copytree(Path(__file__).parent / "format_1", tmp_path / "old"))
    ) as workspace:
        (attempt,) = newest(workspace, Filter(), 10)
        details, snapshot = details_of(workspace, attempt.id)
        assert attempt.outcome is Outcome.PICKED and details["tool_path_m"] and image_size(snapshot)
        assert summarise(workspace, Filter()).total.success_percent == 100

        labels = LabelStore(workspace)
        (collection,) = labels.collections()
        (entry,) = labels.entries(collection, labels.ids(collection.id))
        assert collection.name == "黄花菜" and entry.tags == ("night",) and image_size(entry.path) == (64, 48)
        assert entry.labels[0].joints[:3] == (
            Joint(10.25, 40.5),
            Joint(15, 30, Visibility.OCCLUDED),
            NO_JOINT,
        )

        (preset,) = Presets(workspace).of("citrus", simulated=True)
        assert (preset.name, preset.rgb) == ("Dusk", (230, 40, 120))

        (calibration,) = Calibrations(workspace).newest_first(only_active=True)
        assert calibration.mount_T_camera[:3, 3] == pytest.approx((0.7, 0.2, 1.1), abs=0.002)

        crop = load_rig_settings(workspace).crop
        assert (crop.name, crop.gripper_opening_m) == ("apple", 0.11)
        assert workspace.load("window", Preferences).language == "zh_CN"
        assert workspace.load("method", Method).policy == "midpoint"
