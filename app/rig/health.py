"""What is installed, what is missing and how to mend it. Native code is tried in child processes."""

import platform
import shutil
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from importlib import metadata

import numpy as np

from app.models.errors import DeviceError, PickDeskError
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.rig.checks import Finding, check_connection, finding
from app.rig.child import Child
from app.rig.settings import RigSettings, load_rig_settings

LOAD_S = 60.0
LOW_DISK_GB = 1.0


def examine() -> Iterator[Finding]:
    yield Finding("PickDesk", True, f"{_version('pickdesk')}, Python {platform.python_version()}")
    yield finding("OpenCV", _opencv)
    yield finding(tr("Training"), _training, optional=True)
    settings = RigSettings()
    try:
        with closing(Workspace()) as workspace:
            settings = load_rig_settings(workspace)
            yield finding(tr("Workspace"), partial(_workspace, workspace))
    except PickDeskError as error:
        yield Finding(tr("Workspace"), False, str(error))
    for model in sorted({crop.model for crop in settings.crops.values()}):
        yield finding(tr("Model {model}", model=model), partial(_model, model))
    yield finding("AUBO SDK", _aubo_sdk, optional=settings.arm.kind != "aubo")
    zed_sdk = partial(ask_child, "ZED SDK", "app.devices.zed_sdk:report_sdk")
    yield finding("ZED SDK", zed_sdk, optional=settings.camera.kind != "zed")
    yield from check_connection(settings)


def ask_child(title: str, target: str) -> str:
    with closing(Child(title, target)) as child:
        if (version := child.receive(LOAD_S)) is None:
            raise DeviceError(tr("{title} does not finish loading.", title=title))
        return str(version)


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _opencv() -> str:
    for other in ("opencv-python", "opencv-contrib-python"):
        if _version(other):
            raise PickDeskError(
                tr(
                    "{package} brings a second Qt. Uninstall it, then reinstall opencv-python-headless.",
                    package=other,
                )
            )
    import cv2

    return cv2.__version__


def _training() -> str:
    if missing := [name for name in ("torch", "timm", "nncf", "safetensors") if not _version(name)]:
        raise PickDeskError(
            tr(
                "{packages} missing. To train, run: python3 installer/run.py --with-train",
                packages=", ".join(missing),
            )
        )
    return f"torch {_version('torch')}"


def _aubo_sdk() -> str:
    if version := _version("pyaubo-sdk"):
        return version
    raise DeviceError(
        tr("The AUBO SDK is not installed. It needs Python 3.11: pip install pyaubo-sdk==0.24.1")
    )


def _workspace(workspace: Workspace) -> str:
    workspace.database.check()
    free_gb = shutil.disk_usage(workspace.folder).free / 1e9
    if free_gb < LOW_DISK_GB:
        raise PickDeskError(
            tr("The disk that holds {file} is full. Free some space and try again.", file=workspace.folder)
        )
    return tr("{folder}, with {free:.0f} GB free", folder=workspace.folder, free=free_gb)


def _model(model: str) -> str:
    from app.models.perception.detector import load_detector

    load_detector(model).detect(np.zeros((360, 640, 3), np.uint8))
    return tr("It runs on OpenVINO {version}.", version=_version("openvino"))
