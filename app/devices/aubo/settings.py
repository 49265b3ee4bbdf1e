"""How to reach the controller, and how the gripper is wired to it."""

from typing import Literal, Self

from pydantic import Field, SecretStr, field_validator, model_validator

from app.models.settings import Settings
from app.models.text import tr

TOOL_PINS = 4


class ArmSettings(Settings):
    kind: Literal["simulated", "aubo"] = "simulated"
    host: str = ""
    """Empty until someone types it, so that nothing is ever contacted by default."""
    port: int = Field(default=30004, ge=1, le=65535)
    user: str = "aubo"
    password: SecretStr = Field(default=SecretStr(""), exclude=True)
    payload_kg: float | None = Field(default=None, ge=0, le=10)
    """None keeps the controller's own: a wrong payload makes a hand-guided arm drift."""
    payload_centre_m: tuple[float, float, float] = (0.0, 0.0, 0.08)
    collision_level: int = Field(default=6, ge=1, le=9)
    """Higher is more sensitive. The controller's 0, which turns detection off, is not offered."""

    @field_validator("host", "user")
    @classmethod
    def _trimmed(cls, text: str) -> str:
        return text.strip()

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


class GripperSettings(Settings):
    bank: Literal["tool", "cabinet"] = "tool"
    grip_output: int = Field(default=0, ge=0, le=15)
    grips_when_high: bool = True
    cutter_output: int = Field(default=1, ge=0, le=15)
    """High cuts, so that a lost supply stops the cutter."""
    fruit_input: int | None = Field(default=None, ge=0, le=15)
    fruit_when_high: bool = True
    tool_volts: Literal[12, 24] | None = None
    """None keeps the controller's own: too much would burn the gripper."""

    @model_validator(mode="after")
    def _pins_differ(self) -> Self:
        pins = [self.grip_output, self.cutter_output]
        if self.bank == "tool":  # Its inputs and outputs are the same four pins.
            pins += [] if self.fruit_input is None else [self.fruit_input]
            if max(pins) >= TOOL_PINS:
                raise ValueError(tr("The tool connector's pins are numbered 0 to 3."))
        if len(set(pins)) < len(pins):
            raise ValueError(tr("The gripper, the cutter and the fruit input each need a pin of their own."))
        return self
