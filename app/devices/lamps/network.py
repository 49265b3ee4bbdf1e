"""What the network lamps share."""

from app.models.errors import DeviceError
from app.models.text import tr


def silent_lamp(host: str, error: OSError) -> DeviceError:
    return DeviceError(
        tr(
            "The lamp at {host} does not answer ({cause}). Check its power, its network and its address.",
            host=host,
            cause=error.strerror or error,
        )
    )
