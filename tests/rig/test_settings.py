import shutil
import sys

import pytest

from app.models.store.workspace import Workspace
from app.rig.settings import RigSettings, load_rig_settings, save_rig_settings


def test_the_defaults_name_no_real_device():
    settings = RigSettings()
    assert (settings.camera.kind, settings.arm.kind, settings.arm.host) == ("simulated", "simulated", "")


def test_a_real_arm_does_not_inherit_the_simulators_fence():
    simulated = RigSettings()
    real = simulated.changed(arm=simulated.arm.changed(kind="aubo"))
    assert simulated.cell.fence is not None and real.cell.fence is None
    fenced = real.with_cell(real.cell.changed(fence=simulated.cell.canopy))
    assert fenced.cell.fence == simulated.cell.canopy and fenced.simulated_cell == simulated.cell


def test_each_crop_keeps_its_model_even_when_the_workspace_moves(tmp_path):
    workspace = Workspace(tmp_path / "here")
    settings = RigSettings()
    settings = settings.with_crop(settings.crop.changed(model=str(workspace.folder / "models" / "mine.onnx")))
    save_rig_settings(workspace, settings.with_crop(settings.crops["apple"]))
    moved = Workspace(shutil.move(workspace.folder, tmp_path / "there"))
    loaded = load_rig_settings(moved)
    assert loaded.crop.name == "apple"
    assert loaded.crops["citrus"].model == str(moved.folder / "models" / "mine.onnx")


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_the_password_is_kept_apart_and_private():
    workspace = Workspace()
    settings = RigSettings(arm={"password": "s3cret"})
    save_rig_settings(workspace, settings)
    assert load_rig_settings(workspace).arm.password.get_secret_value() == "s3cret"
    assert "s3cret" not in repr(settings) + (workspace.folder / "settings" / "rig.json").read_text()
    assert (workspace.folder / "secrets").stat().st_mode & 0o077 == 0
