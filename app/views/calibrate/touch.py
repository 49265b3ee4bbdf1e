"""The touch test, the offsets that trim what it shows, and the indicator circle."""

from math import degrees
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt

from app.models.calibration.record import MOST_OFFSET_M, MOST_OFFSET_RAD, Calibration, Offsets
from app.models.calibration.touch import GAP_M, Corner, draw_back, hover, nearest_corner
from app.models.calibration.watch import Look
from app.models.crops import Crop
from app.models.geometry import apply
from app.models.picking.guard import Purpose
from app.models.text import tr
from app.views.calibrate.step import Step
from app.views.kit.buttons import Button, block
from app.views.kit.canvas import Pointer
from app.views.kit.fields import Number
from app.views.kit.ink import PINK, Ink
from app.views.kit.layout import Card, Form, column, holder, row
from app.views.kit.text import ShortText, Text

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage


class TouchStep(Step):
    board_stands = True

    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self.corner: Corner | None = None
        self.gap = Number(1000 * GAP_M, 5, 100, tr("mm"))
        self.again = Button(tr("Hover again"), on_click=self._hover, moves=True)
        self.back = Button(tr("Draw back"), on_click=self._draw_back, moves=True)
        hint = Text(
            tr("Stand the board on its own, and click a corner. The tool hovers over it."), "muted", wrap=True
        )
        test = Card(tr("Touch test"), hint, Form((tr("Fingertip gap"), self.gap)), row(self.again, self.back))
        self.circle = _CircleCard(page)
        self.side = holder(column(test, self.circle))
        self.offsets = self.main = _OffsetsCard(page)

    def refresh(self) -> None:
        page = self.page
        self.again.block(
            page.why_cannot_move(Purpose.PICK) or (None if self.corner else tr("Click a corner first."))
        )
        self.back.block(page.why_cannot_move())
        self.offsets.refresh()
        self.circle.refresh()

    def draw(self, ink: Ink, look: Look) -> None:
        corner, view = self.corner, look.view
        if corner and view and view.seen[corner.index]:
            board, centre_px = self.page.board, view.corners_px[corner.index] + 0.5
            depth_m = apply(corner.lens.locate(board, view), board.corners_m[corner.index])[2]
            ink.circle(centre_px, corner.lens.fx * self.circle.clearance_m / depth_m, PINK)

    def click(self, pointer: Pointer) -> None:
        page, look, rig = self.page, self.page.look, self.session.rig
        if pointer.button != Qt.MouseButton.LeftButton or rig is None:
            return
        reason = page.why_cannot_move(Purpose.PICK) or (look.why_no_shot if look else page.why_no_board)
        if reason or look is None or look.shot is None:
            page.banner.say(reason or "", "warning")
            return
        active = rig.calibration.active
        if (lens := look.shot.lens or (active.result.lens if active else None)) is None:
            page.banner.say(tr("This camera's lens is unknown. Calibrate first."), "warning")
        elif corner := nearest_corner(look.shot, lens, (pointer.x - 0.5, pointer.y - 0.5)):
            self.corner = corner
            self._hover()

    def forget(self) -> None:
        self.corner = None

    def _hover(self) -> None:
        corner, rig, gap_m = self.corner, self.session.rig, self.gap.value() / 1000
        if corner is None or rig is None:
            return
        self.page.run_at_station(
            lambda station, job: hover(station, corner, rig.mount_T_camera, gap_m),
            tr("Moving over the corner…"),
            lambda _: self.page.banner.say(
                tr("The tool should point at the corner. Trim any miss with the offsets.")
            ),
            warning=tr(
                "The tool will move to {gap:.0f} mm from the board, at picking speed.", gap=1000 * gap_m
            ),
        )

    def _draw_back(self) -> None:
        self.page.run_at_station(lambda station, job: draw_back(station), tr("Drawing back…"), lambda _: None)


class _OffsetsCard(Card):
    def __init__(self, page: "CalibratePage") -> None:
        self._page = page
        self._shown: Calibration | None = None
        most_mm, most_deg = 1000 * MOST_OFFSET_M, degrees(MOST_OFFSET_RAD)
        self.shifts = [
            Number(0, -most_mm, most_mm, tr("mm"), step=0.5, decimals=1, steppers=False) for _ in "XYZ"
        ]
        self.turns = [
            Number(0, -most_deg, most_deg, "°", step=0.05, decimals=2, steppers=False) for _ in "XYZ"
        ]
        self.apply = Button(tr("Apply"), "check", self._apply)
        self.note = ShortText(role="muted")
        names = ("X", "Y", "Z", "Rx", "Ry", "Rz")
        fields = zip(names, self.shifts + self.turns, strict=True)
        boxes = ((row(Text(name, "muted"), (field, 1), gap=4), 1) for name, field in fields)
        super().__init__(tr("Offsets"), row(*boxes, self.apply, gap=10), corner=self.note)

    @property
    def typed(self) -> Offsets:
        return Offsets().changed(
            shift_m=tuple(field.value() / 1000 for field in self.shifts),
            turn_rad=tuple(np.radians([field.value() for field in self.turns]).tolist()),
        )

    def refresh(self) -> None:
        rig = self._page.session.rig
        active = rig.calibration.active if rig else None
        if active is not self._shown:
            self._shown, offsets = active, active.offsets if active else Offsets()
            values = [*np.multiply(offsets.shift_m, 1000), *np.degrees(offsets.turn_rad)]
            for field, value in zip(self.shifts + self.turns, values, strict=True):
                field.show_value(value)
        missing = None if active else tr("Offsets trim a calibration, and none is in use.")
        for field in self.shifts + self.turns:
            block(field, missing)
        unchanged = tr("Nothing has changed.") if active and self.typed == active.offsets else None
        self.apply.block(missing or self._page.why_occupied or unchanged)
        on_wrist = self._page.session.settings.cell.mount == "wrist"
        axes = tr("Along the flange's axes") if on_wrist else tr("Along the base's axes")
        self.note.setText(missing or axes)

    def _apply(self) -> None:
        if (active := self._shown) is not None:
            offsets = self.typed
            self._page.run(
                lambda rig: rig.calibration.set_offsets(active, offsets), tr("Saving…"), self._applied
            )

    def _applied(self, _: None) -> None:
        if (rig := self._page.session.rig) and (reason := rig.calibration.why_unfit):
            self._page.banner.say(
                tr("A real arm will not pick with this calibration. {reason}", reason=reason), "warning"
            )


class _CircleCard(Card):
    def __init__(self, page: "CalibratePage") -> None:
        self._page = page
        self._shown: Crop | None = None
        self.fields = {
            name: Number(1, 1, 1000, tr("mm"), decimals=1)
            for name in ("gripper_opening_m", "width_m", "height_m")
        }
        self.radius, self.apply = Text(wrap=True), Button(tr("Apply"), "check", self._apply)
        names = (tr("Gripper opening"), tr("Fruit width"), tr("Fruit height"))
        form = Form(*zip(names, self.fields.values(), strict=True))
        super().__init__(tr("Indicator circle"), form, row((self.radius, 1), self.apply))

    @property
    def clearance_m(self) -> float:
        """By the sizes as they are typed."""
        return self._page.session.crop.model_copy(update=self._sizes_m).clearance_m

    @property
    def _sizes_m(self) -> dict[str, float]:
        return {name: round(field.value() / 1000, 6) for name, field in self.fields.items()}

    def refresh(self) -> None:
        crop = self._page.session.crop
        if crop is not self._shown:
            self._shown = crop
            for name, field in self.fields.items():
                field.show_value(1000 * getattr(crop, name))
        radius_mm = 1000 * self.clearance_m
        too_large = tr("The fruit does not fit the gripper.") if radius_mm <= 0 else None
        if crop.cut_tolerance_m:
            self.radius.setText(tr("The cut sets the radius: {radius:.1f} mm", radius=radius_mm))
        else:
            self.radius.setText(too_large or tr("Radius {radius:.1f} mm", radius=radius_mm))
        same = all(getattr(crop, name) == size_m for name, size_m in self._sizes_m.items())
        self.apply.block(
            too_large or self._page.why_occupied or (tr("Nothing has changed.") if same else None)
        )

    def _apply(self) -> None:
        self._page.apply_settings(lambda settings: settings.with_crop(settings.crop.changed(**self._sizes_m)))
