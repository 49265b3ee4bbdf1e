import socket
import zipfile
from pathlib import Path

import pytest

from app.models.errors import DeviceError
from app.models.store.workspace import Workspace
from app.rig.health import ask_child
from app.rig.settings import RigSettings, save_rig_settings


def zed_problem():
    with pytest.raises(DeviceError) as caught:
        ask_child("ZED SDK", "app.devices.zed_sdk:report_sdk")
    return str(caught.value)


def test_the_unrelated_pyzed_is_named(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent / "stand_ins" / "data_lake")
    assert "pip uninstall pyzed" in zed_problem()


@pytest.mark.parametrize(("condition", "words"), [("old-numpy", "NumPy"), ("version-4", "version 4.2.5")])
def test_an_sdk_that_does_not_fit_is_named(zed_sdk, condition, words):
    zed_sdk(condition)
    assert words in zed_problem()


def test_doctor_explains_an_unreachable_controller_and_keeps_passwords_out(pickdesk, tmp_path):
    pytest.importorskip("pyaubo_sdk")
    workspace = Workspace()
    (workspace.subfolder("logs") / "pickdesk.log").write_text("opening rtsp://admin:s3cret@127.0.0.1/live")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        arm = {"kind": "aubo", "host": "127.0.0.1", "port": port, "password": "s3cret"}
        save_rig_settings(workspace, RigSettings(arm=arm))
        result = pickdesk("doctor", "--json", "--bundle", tmp_path / "support.zip")
    checks = {record["check"]: record for record in result.records if "check" in record}
    assert result.code == 0
    assert all(checks[name]["ok"] for name in ("Workspace", "Model fruit", "AUBO SDK", "Camera", "Window"))
    assert not checks["Arm"]["ok"] and f"No controller answers at 127.0.0.1:{port}" in checks["Arm"]["detail"]
    assert checks["ZED SDK"]["optional"] and "get_python_api.py" in checks["ZED SDK"]["detail"]
    with zipfile.ZipFile(tmp_path / "support.zip") as bundle:
        assert {"findings.txt", "settings/rig.json", "logs/pickdesk.log"} <= set(bundle.namelist())
        assert not any(b"s3cret" in bundle.read(name) for name in bundle.namelist())
    assert "s3cret" not in result.out + result.err
