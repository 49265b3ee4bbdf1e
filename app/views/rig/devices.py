"""Which devices the rig has, and how they are reached and wired."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from app.devices.aubo.settings import TOOL_PINS
from app.devices.lamps.settings import USUAL_PORTS
from app.models.picking.cell import simulated_cell
from app.models.text import tr
from app.views.kit.buttons import block
from app.views.kit.fields import Choice, Line, Number
from app.views.kit.layout import STRETCH, Card, Form, column, row
from app.views.kit.text import Text
from app.views.rig.draft import Draft
from app.views.rig.fields import Maybe, duration, point

_CABINET_PINS = 16


def devices_tab(draft: Draft) -> QBoxLayout:
    return row(
        (column(_arm(draft), _camera(draft), STRETCH), 1), (column(_gripper(draft), _lamp(draft), STRETCH), 1)
    )


def _camera(draft: Draft) -> Card:
    form = Form()
    kinds = [
        ("simulated", tr("Simulated")),
        ("zed", tr("ZED, with its SDK")),
        ("zed-uvc", tr("ZED, without its SDK")),
        ("webcam", tr("Webcam or stream, no depth")),
    ]
    draft.add(form, tr("Kind"), "camera.kind", Choice(kinds))
    address = draft.add(form, tr("Address"), "camera.address", Line())
    conf = draft.add(
        form, tr("Factory file"), "camera.conf_file", Line(hint=tr("The path of the camera's .conf file"))
    )
    mount = Choice([("fixed", tr("Fixed")), ("wrist", tr("On the wrist"))])
    form.add(tr("Mount"), mount)
    draft.add(form, tr("Delay"), "camera.delay_s", duration(0, 1000), tr("From exposure to arrival."))

    def remount(place: str) -> None:
        fixed, wrist = simulated_cell("fixed").model_dump(), simulated_cell("wrist").model_dump()
        # A real cell keeps what was taught and fenced on it.
        for key in ("mount", "camera_pose", *("home_rad", "keep_out") * (draft["arm.kind"] == "simulated")):
            draft[f"cell.{key}"] = (wrist if place == "wrist" else fixed)[key]
        camera = [rod for rod in wrist["tool"]["shape"] if rod not in fixed["tool"]["shape"]]
        others = [rod for rod in draft["cell.tool.shape"] if rod not in camera]
        draft["cell.tool.shape"] = (*others, *camera * (place == "wrist"))

    def follow() -> None:
        kind = draft["camera.kind"]
        form.setRowVisible(address, kind != "simulated")
        form.setRowVisible(conf, kind == "zed-uvc")
        zed, other = tr("A serial number or an SVO file, if needed"), tr("A number, such as 0, or rtsp://…")
        address.setPlaceholderText(zed if kind == "zed" else other)
        mount.show_value(draft["cell.mount"])

    mount.changed.connect(remount)
    draft.changed.connect(follow)
    return Card(tr("Camera"), form)


def _arm(draft: Draft) -> Card:
    form = Form()
    draft.add(form, tr("Kind"), "arm.kind", Choice([("simulated", tr("Simulated")), ("aubo", "AUBO i10")]))
    weight = Maybe(tr("Replace the controller's"), Number(0, 0, 10, tr("kg"), step=0.1, decimals=2), 0.0)
    real = [
        draft.add(form, tr("Address"), "arm.host", Line(hint=tr("The controller's IP address"))),
        draft.add(form, tr("Port"), "arm.port", Number(1, 1, 65535, steppers=False)),
        draft.add(form, tr("User"), "arm.user", Line()),
        draft.add(form, tr("Password"), "arm.password", Line(secret=True)),
        draft.add(
            form,
            tr("Collision level"),
            "arm.collision_level",
            Number(1, 1, 9),
            tr("Higher is more sensitive."),
        ),
        draft.add(form, tr("Payload"), "arm.payload_kg", weight),
    ]
    centre = draft.add(form, tr("Its centre"), "arm.payload_centre_m", point())

    def follow() -> None:
        is_real = draft["arm.kind"] != "simulated"
        for field in real:
            form.setRowVisible(field, is_real)
        form.setRowVisible(centre, is_real and draft["arm.payload_kg"] is not None)

    draft.changed.connect(follow)
    return Card(tr("Arm"), form)


def _gripper(draft: Draft) -> Card:
    form = Form()
    pins = [(pin, tr("Pin {pin}", pin=pin)) for pin in range(_CABINET_PINS)]
    levels = [(True, tr("When high")), (False, tr("When low"))]
    banks = [
        ("tool", tr("Tool connector, pins 0 to {last}", last=TOOL_PINS - 1)),
        ("cabinet", tr("Control cabinet")),
    ]
    supplies = [(None, tr("As the controller has it")), (12, "12 V"), (24, "24 V")]
    wiring: list[QWidget] = [
        draft.add(form, tr("Wired to"), "gripper.bank", Choice(banks)),
        draft.add(form, tr("Supply"), "gripper.tool_volts", Choice(supplies)),
        draft.add(form, tr("Grip output"), "gripper.grip_output", Choice(pins)),
        draft.add(form, tr("It grips"), "gripper.grips_when_high", Choice(levels)),
        draft.add(form, tr("Cutter output"), "gripper.cutter_output", Choice(pins), tr("High cuts.")),
        draft.add(form, tr("Fruit input"), "gripper.fruit_input", Choice([(None, tr("None")), *pins])),
        draft.add(form, tr("Fruit is held"), "gripper.fruit_when_high", Choice(levels)),
    ]
    note = Text(tr("The simulated gripper needs no wiring."), "muted", wrap=True)

    def follow() -> None:
        is_real = draft["arm.kind"] != "simulated"
        note.setVisible(not is_real)
        for field in wiring:
            form.setRowVisible(field, is_real)
        block(wiring[1], None if draft["gripper.bank"] == "tool" else tr("Only the tool connector has one."))
        block(wiring[-1], tr("There is no fruit input.") if draft["gripper.fruit_input"] is None else None)

    draft.changed.connect(follow)
    return Card(tr("Gripper and cutter"), note, form)


def _lamp(draft: Draft) -> Card:
    form = Form()
    kinds = [
        ("simulated", tr("Simulated, or none")),
        ("hand", tr("Set by hand")),
        ("wled", tr("WLED, over HTTP")),
        ("artnet", "Art-Net"),
    ]
    draft.add(form, tr("Kind"), "lamp.kind", Choice(kinds))
    address = draft.add(form, tr("Address"), "lamp.address", Line(hint=tr("Host name or IP address")))
    dimmer = Number(0, 0, 512)
    dimmer.setSpecialValueText(tr("None"))
    dmx = [
        draft.add(form, tr("Universe"), "lamp.universe", Number(0, 0, 32767), tr("Counted from 0.")),
        draft.add(
            form, tr("Red channel"), "lamp.channel", Number(1, 1, 510), tr("Green and blue are the next two.")
        ),
        draft.add(
            form,
            tr("Dimmer channel"),
            "lamp.dimmer_channel",
            dimmer,
            tr("A master dimmer, which is held at full."),
        ),
    ]
    tip = tr("Frames are dropped for this long after a change.")
    draft.add(form, tr("Settling time"), "lamp.settle_s", duration(0, 10_000), tip)

    def follow() -> None:
        form.setRowVisible(address, draft["lamp.kind"] in USUAL_PORTS)
        for field in dmx:
            form.setRowVisible(field, draft["lamp.kind"] == "artnet")

    draft.changed.connect(follow)
    return Card(tr("Lamp"), form)
