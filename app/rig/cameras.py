"""Opens the real camera that the settings name."""

from app.models.hardware import Camera
from app.rig.settings import CameraSettings


def real_camera(settings: CameraSettings) -> Camera:
    """It connects, and reconnects, as it is read."""
    if settings.kind == "zed":
        from app.rig.zed import ZedCamera

        return ZedCamera(settings.address)
    from app.devices.webcam import Webcam

    return Webcam(settings.address or 0)
