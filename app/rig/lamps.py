"""The rig's lamp, together with the camera's exposure: a colour means nothing unless that is locked."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from app.devices.lamps.hand import HandLamp
from app.devices.lamps.settings import LampSettings
from app.models.arrays import Rgb
from app.models.errors import DeviceError, RefusedError
from app.models.frames import Frame
from app.models.hardware import Camera, Clock, Lamp
from app.models.lighting.colour import OFF, WHITE
from app.models.lighting.presets import Preset
from app.models.lighting.settling import Read, settled_frame
from app.models.text import tr
from app.sim.night import SimLamp


def open_lamp(settings: LampSettings, clock: Clock) -> Lamp:
    """It contacts nothing yet."""
    if settings.kind == "wled":
        from app.devices.lamps.wled import WledLamp

        return WledLamp(*settings.endpoint)
    if settings.kind == "artnet":
        from app.devices.lamps.artnet import ArtNetLamp

        return ArtNetLamp(settings)
    return HandLamp() if settings.kind == "hand" else SimLamp(clock)


class RigLamp:
    """Its attributes may be read from any thread. Its methods wait on devices."""

    def __init__(self, driver: Lamp, camera: Camera, clock: Clock, settle_s: float) -> None:
        self.driver, self.camera, self.clock, self.settle_s = driver, camera, clock, settle_s
        self.rgb: Rgb | None = None
        """The colour that was last set."""
        self.preset = ""
        self.locked = False
        self.in_use = False
        """Whether a search or a preset has it."""
        self.problem: str | None = None
        self._turn = threading.Lock()

    @property
    def lit(self) -> bool:
        return self.rgb not in (None, OFF)

    @property
    def wanted(self) -> Rgb | None:
        """The colour that a person is to dial."""
        return self.driver.wanted if isinstance(self.driver, HandLamp) else None

    def confirm(self, rgb: Rgb) -> None:
        if isinstance(self.driver, HandLamp):
            self.driver.confirm(rgb)

    def show(self, rgb: Rgb) -> None:
        """Change the colour, with no wait for a person and no change to the camera."""
        with self._own_turn():
            self.set_colour(rgb)

    def switch_off(self) -> None:
        """Back to daylight: the camera chooses its own exposure again."""
        with self._own_turn():
            self.lock(False)
            self.set_colour(OFF)

    def apply(self, preset: Preset, read: Read, alive: Callable[[], None] = lambda: None) -> None:
        """The exposure is set as it was for the search, under white, so the colour looks as it did then."""
        with self.studio(read, alive) as studio:
            studio.meter()
            studio.photograph(preset.rgb)
            self.preset = preset.name

    @contextmanager
    def studio(self, read: Read, alive: Callable[[], None] = lambda: None) -> Iterator["Studio"]:
        """`alive` is called often, and may raise. If the block fails, lamp and camera are put back."""
        with self._own_turn():
            with self._noting_problems():
                rgb, preset, locked = self.driver.colour() or self.rgb, self.preset, self.locked
            self.in_use = True
            try:
                yield Studio(self, read, alive)
            except BaseException:
                with suppress(DeviceError):
                    if self.locked != locked:
                        self.lock(locked)
                with suppress(DeviceError):
                    self.set_colour(rgb or OFF)
                    self.preset = preset if self.locked else ""
                raise
            finally:
                self.in_use = False

    def close(self) -> None:
        if self.locked:  # A camera keeps its settings, and would be blinded in the morning.
            with suppress(DeviceError):
                self.lock(False)
        self.driver.close()

    def set_colour(self, rgb: Rgb, while_waiting: Callable[[], None] | None = None) -> None:
        """For whoever has the turn. Only with `while_waiting` does it wait for a person."""
        with self._noting_problems():
            self.preset = ""
            if not isinstance(self.driver, HandLamp):
                self.driver.set_colour(rgb)
            elif while_waiting is None:
                self.driver.ask(rgb)
            else:
                self.driver.set_colour(rgb, while_waiting)
            self.rgb = rgb

    def lock(self, locked: bool) -> None:
        """For whoever has the turn. `self.locked` is what the camera reads back."""
        self.locked = self.camera.lock_exposure(locked)
        if locked and not self.locked:
            self.camera.lock_exposure(False)  # One of the two may have taken.

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except DeviceError as error:
            self.problem = str(error)
            raise
        self.problem = None

    @contextmanager
    def _own_turn(self) -> Iterator[None]:
        if not self._turn.acquire(timeout=1.0):
            raise RefusedError(tr("The lamp is in use. Wait, or cancel what is using it."))
        try:
            yield
        finally:
            self._turn.release()


class Studio:
    """Sole use of the lamp and the camera's exposure."""

    def __init__(self, lamp: RigLamp, read: Read, alive: Callable[[], None]) -> None:
        self._lamp, self._read, self._alive = lamp, read, alive

    def meter(self) -> Frame:
        """Let the camera adjust to white light, lock it there, and return what it then sees."""
        lamp = self._lamp
        lamp.set_colour(WHITE, self._alive)
        lamp.lock(False)
        self._settled(lambda: None)  # Cancel waits: the camera is not left halfway to its exposure.
        lamp.lock(True)
        if not lamp.locked:
            raise RefusedError(
                tr(
                    "The camera will not lock its exposure and white balance, so it would undo each colour. "
                    "Use another camera, or a folder of photos taken with manual settings."
                )
            )
        return self._settled(self._alive)

    def photograph(self, rgb: Rgb) -> Frame:
        self._lamp.set_colour(rgb, self._alive)
        return self._settled(self._alive)

    def _settled(self, alive: Callable[[], None]) -> Frame:
        clock = self._lamp.clock
        return settled_frame(self._read, clock, clock.now_s() + self._lamp.settle_s, alive)
