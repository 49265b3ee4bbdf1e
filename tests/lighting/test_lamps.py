"""One contract over the four lamps. The network ones talk to small servers on loopback."""

import json
import socket
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from app.devices.lamps.hand import HandLamp
from app.devices.lamps.settings import LampSettings
from app.models.errors import DeviceError, InputError
from app.rig.checks import check_connection
from app.rig.lamps import open_lamp
from app.rig.settings import RigSettings
from app.sim.clock import SimClock
from tests.lighting.bench import Bench
from tests.waiting import wait_until


@contextmanager
def repeating(step):
    ended = threading.Event()

    def run():
        while not ended.is_set():
            step()

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


@contextmanager
def wled_server():
    """It starts off, dimmed and running an effect, as a lamp that someone has played with."""
    segment = {"sel": True, "fx": 9, "col": [[1, 2, 3]]}
    far = SimpleNamespace(state={"on": False, "bri": 40, "seg": [segment]}, reply=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/json/state" else 404)
            self.end_headers()
            self.wfile.write(far.reply or json.dumps(far.state).encode())

        def do_POST(self):
            order = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            assert order["v"] and order["tt"] == 0
            segment.update(order["seg"])
            far.state.update(on=order["on"], bri=order["bri"])
            self.do_GET()

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.timeout = 0.01
        far.settings = LampSettings(kind="wled", address=f"http://127.0.0.1:{server.server_port}/")
        far.shows = lambda: far.state["on"] and not segment["fx"] and tuple(segment["col"][0][:3])
        with repeating(server.handle_request):
            yield far


@contextmanager
def artnet_node():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.bind(("127.0.0.1", 0))
        link.settimeout(0.01)
        address, packets = f"127.0.0.1:{link.getsockname()[1]}", []

        def listen():
            with suppress(OSError):
                if (packet := link.recv(1024))[:12] == b"Art-Net\0\x00\x50\x00\x0e":
                    assert packet[14:18] == bytes([2, 1, 2, 0]) and len(packet) == 18 + 512
                    packets.append(packet[18:])

        settings = LampSettings(kind="artnet", address=address, universe=258, channel=5, dimmer_channel=4)
        with repeating(listen):
            yield SimpleNamespace(
                settings=settings,
                packets=packets,
                shows=lambda: packets and packets[-1][3] == 255 and tuple(packets[-1][4:7]),
            )


@contextmanager
def opened(kind):
    """The lamp, and a function for what a person looking at it would see."""
    if kind in ("wled", "artnet"):
        with wled_server() if kind == "wled" else artnet_node() as far:
            yield open_lamp(far.settings, SimClock()), far.shows
        return
    lamp, dials = open_lamp(LampSettings(kind=kind), SimClock()), [None]
    if kind == "simulated":
        yield lamp, lambda: tuple(lamp.drive_at(60).round())
        return

    def person():
        if rgb := lamp.wanted:
            dials.append(rgb)
            lamp.confirm(rgb)
        time.sleep(0.005)

    with repeating(person):
        yield lamp, lambda: dials[-1]


@pytest.mark.parametrize("kind", ["simulated", "hand", "wled", "artnet"])
def test_every_lamp_shows_and_reports_the_colour_that_it_is_given(kind):
    with opened(kind) as (lamp, shows), closing(lamp):
        for rgb in [(96, 0, 220), (96, 0, 220), (0, 0, 0), (255, 255, 255), (1, 254, 3)]:
            lamp.set_colour(rgb)
            assert lamp.colour() == rgb
            wait_until(lambda rgb=rgb: shows() == rgb)
        lamp.close()


@pytest.mark.parametrize("server", [wled_server, artnet_node])
def test_a_lamp_that_has_gone_is_named(server):
    with server() as far:
        assert check_connection(RigSettings(lamp=far.settings))[-1].ok
        assert not far.shows()
    with closing(open_lamp(far.settings, SimClock())) as lamp, pytest.raises(DeviceError, match="not answer"):
        lamp.set_colour((1, 2, 3))
    assert not check_connection(RigSettings(lamp=far.settings))[-1].ok


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        (b"<html>a router</html>", "not as a WLED"),
        (b'{"seg": []}', "not as a WLED"),
        (b'{"on": true, "bri": 255, "seg": [{"col": [[9, 9, 9]]}]}', "but reports"),
    ],
)
def test_wled_must_confirm_the_colour(reply, named):
    with wled_server() as far, pytest.raises(DeviceError, match=named):
        far.reply = reply
        open_lamp(far.settings, SimClock()).set_colour((1, 2, 3))


def test_art_net_keeps_sending():
    with artnet_node() as far, closing(open_lamp(far.settings, SimClock())) as lamp:
        lamp.set_colour((1, 2, 3))
        wait_until(lambda: len(far.packets) > 2)
        assert far.shows() == (1, 2, 3)


def test_a_hand_lamp_waits_for_its_own_colour_and_can_be_given_up():
    lamp = HandLamp()
    bench, waits = Bench(driver=lamp), []
    bench.lamp.show((5, 5, 5))
    bench.lamp.confirm((5, 5, 5))

    def alive():
        waits.append(lamp.wanted)
        lamp.confirm((5, 5, 5))
        if len(waits) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), bench.studio(alive) as studio:
        studio.meter()
    assert waits == [(255, 255, 255)] * 3
    assert bench.lamp.wanted == (5, 5, 5)


def test_addresses_are_read_as_people_type_them():
    assert RigSettings().lamp.address == ""
    for typed in ("127.0.0.1:81", " http://127.0.0.1:81/#Colors ", "１２７。0。0。1：81"):
        assert LampSettings(kind="wled", address=typed).endpoint == ("127.0.0.1", 81)
    for typed in ("", "two words", "127.0.0.1:port", "127.0.0.1:99999", "ftp://127.0.0.1"):
        with pytest.raises(InputError, match="address"):
            LampSettings().changed(kind="artnet", address=typed)
