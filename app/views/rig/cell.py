"""Where the arm may go and how fast, and what stands around it."""

from functools import partial
from math import degrees

from PySide6.QtWidgets import QBoxLayout

from app.models.picking.cell import MAX_TOOL_SPEED_M_S, TaughtPose
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.fields import Number
from app.views.kit.layout import STRETCH, Card, Form, column, row
from app.views.kit.status import Chip
from app.views.kit.text import Text
from app.views.rig.draft import Draft
from app.views.rig.fields import Group, Many, Maybe, Scaled, box, duration, length, point, pose
from app.workers.session import Session

_NO_BOX = {"name": "", "low_m": (0.0, 0.0, 0.0), "high_m": (0.0, 0.0, 0.0)}
"""Not valid until it is filled in: a guessed fence would be worse than none."""


def safety_tab(draft: Draft) -> QBoxLayout:
    fence = draft.bind(
        tr("Fence"), "cell.fence", Maybe(tr("Every link stays inside this box"), box(), _NO_BOX)
    )
    about = tr(
        "From the middle of the arm's base, with z up and x towards the tree. Nothing moves without a fence."
    )
    boxes = Many(
        partial(box, named=True), _NO_BOX, tr("Add a box"), tr("None. Add posts, the camera, the cabinet.")
    )
    speeds = Form()
    fastest = 1000 * MAX_TOOL_SPEED_M_S
    simulated = draft.add(speeds, tr("Picking"), "cell.speeds.pick_m_s", _speed(fastest))
    real = draft.add(speeds, tr("Picking"), "cell.speeds.real_pick_m_s", _speed(fastest))
    draft.add(speeds, tr("Jogging"), "cell.speeds.manual_m_s", _speed(100), tr("Also a real arm's Home."))
    acceleration = Scaled(Number(0, 100, 5000, tr("mm/s²"), step=100), 1000)
    draft.add(speeds, tr("Acceleration"), "cell.speeds.accel_m_s2", acceleration)
    draft.add(
        speeds,
        tr("Each joint"),
        "cell.speeds.joint_rad_s",
        Scaled(Number(0, 5, 145, tr("°/s"), step=5), degrees(1)),
    )
    gaps = Form()
    draft.add(gaps, tr("Margin"), "cell.margin_m", length(0, 200), tr("Kept from the fence and every box."))
    draft.add(
        gaps,
        tr("Stand-off"),
        "cell.standoff_m",
        length(50, 400),
        tr("Where the tool waits, and a dry run stops."),
    )

    def follow() -> None:
        speeds.setRowVisible(simulated, draft["arm.kind"] == "simulated")
        speeds.setRowVisible(real, draft["arm.kind"] != "simulated")

    draft.changed.connect(follow)
    left = column(
        Card(tr("Fence"), Text(about, "muted", wrap=True), fence),
        Card(tr("Keep-out boxes"), draft.bind(tr("Keep-out boxes"), "cell.keep_out", boxes)),
        STRETCH,
    )
    return row(
        (left, 1), (column(Card(tr("Speed limits"), speeds), Card(tr("Clearances"), gaps), STRETCH), 1)
    )


class Poses(Card):
    """A pose is taught by putting the arm there."""

    def __init__(self, draft: Draft, session: Session) -> None:
        self._draft, self._session = draft, session
        about: dict[TaughtPose, tuple[str, str]] = {
            "home": (tr("Home and look"), tr("Where the arm waits. A wrist camera looks from here.")),
            "drop": (tr("Drop"), tr("Over the basket.")),
        }
        self.teach = {
            key: Button(tr("Teach"), "map-marker-check-outline", partial(self._teach, key)) for key in about
        }
        self._states = {key: Chip() for key in about}
        self._joints = {key: Text(role="caption") for key in about}
        rows = [
            row((column(Text(name), self._joints[key], gap=0), 1), self._states[key], self.teach[key])
            for key, (name, _) in about.items()
        ]
        for key, (_, tip) in about.items():
            self.teach[key].setToolTip(tip)
        hint = Text(tr("Jog or guide the arm to the place, then press Teach."), "muted", wrap=True)
        super().__init__(tr("Poses"), hint, *rows)
        draft.changed.connect(self._show)

    def refresh(self) -> None:
        session, rig = self._session, self._session.rig
        reason = session.why_no_rig
        if rig is not None and rig.settings.arm.kind != self._draft["arm.kind"]:
            reason = tr("Apply the change of arm first.")
        elif rig is not None and (rig.guard.state is None or rig.guard.busy):
            reason = tr("Wait until the arm is at rest.")
        for button in self.teach.values():
            button.block(reason)

    def _teach(self, key: TaughtPose) -> None:
        if (rig := self._session.rig) is not None and (state := rig.guard.state) is not None:
            self._draft[f"cell.{key}_rad"] = tuple(state.joints_rad.tolist())
            self._draft["cell.untaught"] = tuple(
                other for other in self._draft["cell.untaught"] if other != key
            )

    def _show(self) -> None:
        for key, joints in self._joints.items():
            untaught = key in self._draft["cell.untaught"]
            angles = "  ".join(f"{degrees(angle):.0f}°" for angle in self._draft[f"cell.{key}_rad"])
            joints.setText("" if untaught else angles)
            self._states[key].show_state(tr("Not taught"), "warning")
            self._states[key].setVisible(untaught)


def cell_tab(draft: Draft, poses: Poses) -> QBoxLayout:
    capacity = Form()
    draft.add(capacity, tr("Holds"), "cell.basket_capacity", Number(1, 1, 10_000, tr("fruit"), step=5))
    basket = Card(tr("Basket"), draft.bind(tr("Basket"), "cell.basket", box()), capacity)
    canopy = Card(
        tr("Canopy"),
        Text(
            tr("Only fruit inside it is picked, and a tool inside it backs out first."),
            "muted",
            wrap=True,
        ),
        draft.bind(tr("Canopy"), "cell.canopy", box()),
    )
    camera = Card(
        tr("Camera's place"),
        Text(tr("Roughly, from the base or the flange. A calibration replaces it."), "muted", wrap=True),
        draft.bind(tr("Camera's place"), "cell.camera_pose", pose()),
    )
    return row((column(poses, basket, STRETCH), 1), (column(canopy, camera, STRETCH), 1))


def tool_tab(draft: Draft) -> QBoxLayout:
    form = Form()
    draft.add(form, tr("Finger reach"), "cell.tool.finger_reach_m", length(1, 200), tr("Beyond that centre."))
    draft.add(form, tr("Finger width"), "cell.tool.finger_width_m", length(1, 200))
    draft.add(form, tr("Palm"), "cell.tool.palm_m", length(1, 300), tr("How far it lies behind that centre."))
    draft.add(form, tr("Closing time"), "cell.tool.close_s", duration(10, 5000))
    draft.add(form, tr("Cutting time"), "cell.tool.cut_s", duration(10, 5000))
    draft.add(form, tr("Opening time"), "cell.tool.open_s", duration(10, 5000))
    offset = Card(
        tr("Tool offset"),
        Text(
            tr("The centre of a held fruit, from the flange. The tool goes in along its z."),
            "muted",
            wrap=True,
        ),
        draft.bind(tr("Tool offset"), "cell.tool.pose", pose()),
    )

    def rod() -> Group:
        return Group(
            ("start_m", tr("From"), point()),
            ("end_m", tr("To"), point()),
            ("radius_m", tr("Radius"), length(5, 500)),
        )

    first = {"start_m": (0.0, 0.0, 0.0), "end_m": (0.0, 0.0, 0.1), "radius_m": 0.04}
    shape = Card(
        tr("Shape"),
        Text(
            tr("Every path is checked with these rods. They must enclose all that the flange carries."),
            "muted",
            wrap=True,
        ),
        draft.bind(tr("Shape"), "cell.tool.shape", Many(rod, first, tr("Add a rod"))),
    )
    return row((column(offset, Card(tr("Jaws"), form), STRETCH), 1), (column(shape, STRETCH), 1))


def _speed(most_mm_s: float) -> Scaled:
    return Scaled(Number(0, 10, most_mm_s, tr("mm/s"), step=10), 1000)
