"""One connection through the vendor's client, with every return code checked."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.models.errors import DeviceError
from app.models.text import mark, tr

STOP_RAD_S2 = 30.0
STOP_LINE = (10.0, 10.0)
_CODES = {
    1: mark("it is not running, or a safety stop is in force"),
    2: mark("its queue is full"),
    3: mark("it is busy"),
    4: mark("it timed out"),
    5: mark("a value is not valid"),
    6: mark("it does not have this function"),
    7: mark("this user may not do that"),
    13: mark("it ignored the request"),
    14: mark("it could not plan the path"),
    17: mark("the path passes a singularity"),
    18: mark("a joint would pass its limit"),
    22: mark("the arm would hit itself"),
    **dict.fromkeys(range(23, 29), mark("the pose is out of reach")),
}


class SilenceError(DeviceError):
    """No usable reply came, so the controller may or may not have acted."""


class Link:
    def __init__(self, settings: ArmSettings, wiring: GripperSettings, timeout_s: float) -> None:
        if not settings.host:
            raise DeviceError(tr("Type the controller's address in Rig settings."))
        try:
            import pyaubo_sdk
        except ImportError:
            raise DeviceError(
                tr("The AUBO SDK is not installed. It needs Python 3.11: pip install pyaubo-sdk==0.24.1")
            ) from None
        self._failure: type[Exception] = pyaubo_sdk.AuboException
        self._address = settings.address
        client = self._client = pyaubo_sdk.RpcClient()
        client.setLogHandler(lambda *entry: None)  # Its own log can hold the password.
        client.setRequestTimeout(int(timeout_s * 1000))
        if code := self.read(client.connect, settings.host, settings.port):
            raise DeviceError(self._unreachable(code))
        try:
            # Login reports success for any reply at all; only a real read proves it.
            client.login(settings.user, settings.password.get_secret_value())
            robot = client.getRobotInterface(client.getRobotNames()[0])
            self.manage, self.status = robot.getRobotManage(), robot.getRobotState()
            self.motion, self.config = robot.getMotionControl(), robot.getRobotConfig()
            self.io, self.runtime = robot.getIoControl(), client.getRuntimeMachine()
            self.registers, self.info = client.getRegisterControl(), client.getSystemInfo()
            self.config.getDof()
        except (self._failure, IndexError):
            raise DeviceError(
                tr(
                    "The controller at {address} refused the login. Check the user and password.",
                    address=self._address,
                )
            ) from None
        io, on_tool = self.io, wiring.bank == "tool"
        self.set_output = io.setToolDigitalOutput if on_tool else io.setStandardDigitalOutput
        self.pulse_output = io.setToolDigitalOutputPulse if on_tool else io.setStandardDigitalOutputPulse
        self.get_input = io.getToolDigitalInput if on_tool else io.getStandardDigitalInput
        self._cutter_output = wiring.cutter_output

    @property
    def connected(self) -> bool:
        """Asks nothing of the controller, so it cannot hang."""
        return bool(self._client.hasConnected())

    def read(self, call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return call(*arguments)
        except self._failure as error:
            raise SilenceError(self.lost(f"{call.__name__}: {error}")) from None

    def command(self, call: Callable[..., int], *arguments: object) -> None:
        """The SDK reports a refusal as a plain integer, of either sign."""
        if code := self.read(call, *arguments):
            cause = tr(_CODES.get(abs(code), mark("see the pendant")))
            raise DeviceError(
                tr(
                    "The controller refused {call}: {cause} (code {code}).",
                    call=call.__name__,
                    cause=cause,
                    code=code,
                )
            )

    def halt(self) -> None:
        """Brake, empty the queue and switch the cutter off. Raises DeviceError if nothing was taken.

        The vendor does not say which call stops which kind of move, so all are sent, whatever fails.
        """
        brakes = (
            (self.runtime.abort,),
            (self.motion.stopJoint, STOP_RAD_S2),
            (self.motion.stopLine, *STOP_LINE),
        )
        answers = []
        for call in (*brakes, (self.motion.clearPath,), (self.set_output, self._cutter_output, False)):
            try:
                answers.append(self.read(*call))
            except SilenceError:
                answers.append(None)
        # Code 1 says that the controller has already stopped the arm itself.
        if not {0, 1, -1} & set(answers[: len(brakes)]):
            raise DeviceError(tr("The controller did not confirm Stop. Use the emergency stop."))

    def lost(self, detail: str) -> str:
        return tr(
            "The link to the controller at {address} was lost ({detail}). Check its cable.",
            address=self._address,
            detail=detail.rstrip("."),
        )

    def close(self) -> None:
        with suppress(self._failure):
            self._client.logout()
            self._client.disconnect()

    def _unreachable(self, code: int) -> str:
        if code == -15:
            return tr(
                "The controller at {address} runs software that this SDK cannot talk to.",
                address=self._address,
            )
        if code == -7:
            return tr(
                "Something answers at {address}, but not as an AUBO ARCS controller.", address=self._address
            )
        return tr(
            "No controller answers at {address}. Check that it is on, the cable, and the address.",
            address=self._address,
        )
