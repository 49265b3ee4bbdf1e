"""Which lamp is on the rig, and where."""

import unicodedata
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from app.models.settings import Settings
from app.models.text import tr

USUAL_PORTS = {"wled": 80, "artnet": 6454}


class LampSettings(Settings):
    kind: Literal["simulated", "hand", "wled", "artnet"] = "simulated"
    address: str = ""
    """A network lamp's host, with `:port` if that is not the usual one."""
    universe: int = Field(default=0, ge=0, le=32767)
    channel: int = Field(default=1, ge=1, le=510)
    """The DMX channel of red; green and blue follow it."""
    dimmer_channel: int = Field(default=0, ge=0, le=512)
    """A master dimmer to hold at full, or 0 if the fixture has none."""
    settle_s: float = Field(default=0.4, ge=0, le=10)
    """Frames exposed sooner than this after a change of colour are dropped."""

    @property
    def endpoint(self) -> tuple[str, int]:
        """The address may have been pasted from a browser, or typed with a Chinese keyboard's signs."""
        typed = unicodedata.normalize("NFKC", self.address).replace("。", ".").strip()
        try:
            url = urlsplit(typed if "//" in typed else f"//{typed}")
            host = (url.hostname or "").encode("idna").decode()
            if host and host.isprintable() and " " not in host and url.scheme in ("", "http"):
                return host, url.port or USUAL_PORTS[self.kind]
        except ValueError:
            pass
        raise ValueError(tr("Type the lamp's address as a host name or IP address, with :port if needed."))

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        if self.kind in USUAL_PORTS:
            _ = self.endpoint
        if self.channel <= self.dimmer_channel <= self.channel + 2:
            raise ValueError(tr("The dimmer needs a channel of its own, apart from red, green and blue."))
        return self
