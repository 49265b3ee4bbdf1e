"""Opens the real camera that the settings name."""

from pathlib import Path

from app.models.errors import InputError
from app.models.hardware import Camera
from app.models.text import tr
from app.rig.settings import CameraSettings


def real_camera(settings: CameraSettings) -> Camera:
    """It connects, and reconnects, as it is read."""
    if settings.kind == "zed":
        from app.rig.zed import ZedCamera

        return ZedCamera(settings.address)
    if settings.kind == "zed-uvc":
        from app.devices.zed_uvc import ZedUvc

        if not (conf_file := settings.conf_file.strip()):
            raise InputError(tr("Give the ZED's factory .conf file in Rig settings."))
        return ZedUvc(settings.address or 0, Path(conf_file).expanduser())
    from app.devices.webcam import Webcam

    return Webcam(settings.address or 0)
