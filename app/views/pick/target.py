"""The figures of the fruit that is next."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.geometry import apply, invert
from app.models.text import tr
from app.views.kit.layout import STRETCH, column, row
from app.views.kit.status import Chip, Stat
from app.views.kit.text import Text
from app.views.pick.overlay import Scene, readiness, time_to_go_s


class TargetPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.state = Text(role="title"), Chip()
        self.note = Text(role="muted", wrap=True)
        self.stats = {
            "size": Stat(tr("Size"), tr("mm")),
            "distance": Stat(tr("Distance"), tr("mm")),
            "count": Stat(tr("Seen in"), tr("frames")),
            "swing": Stat(tr("Swing"), tr("mm")),
            "radius": Stat(tr("95% radius"), tr("mm")),
            "clearance": Stat(tr("Clearance"), tr("mm")),
            "x": Stat(tr("Rest x"), tr("mm")),
            "y": Stat(tr("Rest y"), tr("mm")),
            "z": Stat(tr("Rest z"), tr("mm")),
        }
        grid = QGridLayout()
        grid.setVerticalSpacing(12)
        grid.setHorizontalSpacing(4)
        for index, stat in enumerate(self.stats.values()):
            grid.addWidget(stat, *divmod(index, 3))
            grid.setColumnStretch(index % 3, 1)
            stat.setMinimumWidth(1)  # A figure that grows must not push its neighbours about.
        self.setLayout(column(row(self.name, STRETCH, self.state), grid, self.note, STRETCH, gap=12))
        self.show_scene(None)

    def show_scene(self, scene: Scene | None) -> None:
        track = scene.target if scene else None
        lengths_m: dict[str, float | None] = {}
        self.state.setVisible(track is not None and (track.rest or track.refusal) is not None)
        if scene is None or track is None:
            self.name.setText(tr("No target"))
            self.note.setText(tr("Click a fruit in the picture to choose it."))
        else:
            frame, centre_m = scene.observation.frame, track.latest.centre_m
            lengths_m = {"size": track.size_m, "clearance": scene.crop.clearance_m}
            if centre_m is not None and frame.has_depth:
                pose = np.eye(4) if frame.base_T_camera is None else frame.base_T_camera
                lengths_m["distance"] = apply(invert(pose), centre_m)[2]
            if (rest := track.rest) is not None:
                lengths_m |= {"swing": rest.swing_m, "radius": rest.radius95_m}
                if frame.has_depth:
                    lengths_m |= dict(zip("xyz", rest.rest_m, strict=True))
                to_go_s = time_to_go_s(rest, frame.time_s)
                self.state.show_state(readiness(to_go_s), "info" if to_go_s else "good")
            elif track.refusal:
                self.state.show_state(tr("Not a target"), "neutral")
            self.name.setText(f"{scene.maturity.get(track.id) or tr('Fruit')} #{track.id}")
            self.note.setText(track.refusal or "")
        for key, stat in self.stats.items():
            if key == "count":
                stat.show_value(track.count if track else None)
            else:
                length_m = lengths_m.get(key)
                stat.show_value(
                    None if length_m is None else 1000 * length_m, int(key in ("radius", "clearance"))
                )
