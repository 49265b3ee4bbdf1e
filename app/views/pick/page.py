"""The Pick page."""

import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent

from app.models.perception.detector_info import shipped_models
from app.models.perception.types import Observation, Track
from app.models.text import tr
from app.views.kit.arm_view import ArmView, Fruit
from app.views.kit.buttons import Button, block
from app.views.kit.layout import STRETCH, Card, column, holder, row, scrolling, tabs
from app.views.kit.status import Banner, Progress
from app.views.light.preset_picker import DialPrompt
from app.views.page import Page
from app.views.pick.accuracy import AccuracyCard
from app.views.pick.controls import Controls
from app.views.pick.filmed import FilmedAccuracy
from app.views.pick.method import MethodPanel
from app.views.pick.overlay import Scene
from app.views.pick.playback import Playback
from app.views.pick.plots import PathCard, TimeCard
from app.views.pick.setup import SetupPanel
from app.views.pick.sources import Sources
from app.views.pick.target import TargetPanel
from app.views.pick.viewer import Viewer
from app.workers.clip_feed import ClipFeed
from app.workers.feed import Feed
from app.workers.session import Session

_SIDE_WIDTH = 304
_STALE_S = 1.0


class PickPage(Page):
    """The picture is drawn as frames come; all else follows the session's slower tick."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._feed: Feed | None = None
        self._chosen_id: int | None = None
        self._gripped_id: int | None = None
        self._plotted: Scene | None = None
        self._photos = False
        self._latency_s = 0.0
        self.sources, self.viewer = Sources(self), Viewer(self)
        self.filmed = FilmedAccuracy(self)
        self.playback = Playback(lambda: self.filmed.start(self.sources.feed))
        self.controls, self.target = Controls(session), TargetPanel()
        self.method, self.setup = MethodPanel(session), SetupPanel(self)
        self.path, self.swing, self.accuracy = PathCard(), TimeCard(), AccuracyCard()
        self.arm = ArmView()
        self.problem = Banner(closable=False)
        self.fine_tune = Button(tr("Label your own"), on_click=lambda: self.open_page.emit("label", None))
        self.model_note = Banner(self.fine_tune)
        self._lay_out()
        self.setAcceptDrops(True)
        self.viewer.chosen.connect(self._choose)
        self.method.failed.connect(self.banner.error)
        self.sources.changed.connect(self._follow_source)
        session.ticked.connect(self._refresh)
        session.rig_changed.connect(self._follow_rig)
        session.settings_changed.connect(self._follow_settings)
        self._follow_source()
        self._follow_rig()
        self._follow_settings()

    def entered(self) -> None:
        self.sources.watch(True)
        self._refresh()

    def left(self) -> None:
        self.sources.watch(False)

    def receive(self, payload: object) -> None:
        """A file or folder to open."""
        if isinstance(payload, Path):
            self.sources.open([payload])

    def shut_down(self) -> None:
        self.sources.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.sources.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.playback.toggle()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.playback.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        sources, viewer = self.sources, self.viewer
        tools = row(sources.menu, self.setup.crop, sources.back, (sources.name, 1))
        for tool in (viewer.mode, self.setup.shake, sources.record):
            tools.addWidget(tool)
        self.arm.setMinimumHeight(90)
        viewer.small.setMinimumHeight(90)
        beside = column((viewer.small, 1), (Card("", self.arm, margin=4), 2))
        views = row((viewer.large, 3), (beside, 1))
        figures = self._figures = holder(row((self.path, 24), (self.swing, 43), (self.accuracy, 33)))
        waits = (Progress(sources.opening), Progress(self.filmed.task))
        main = column(tools, *waits, (views, 13), self.playback, (figures, 7))
        target = scrolling((self.target, 1), row(viewer.trails, viewer.indicator, STRETCH, gap=16))
        self.tabs = tabs(
            (tr("Target"), target),
            (tr("Method"), scrolling(self.method)),
            (tr("Set-up"), scrolling(self.setup)),
        )
        details = Card("", self.tabs)
        details.body.setContentsMargins(12, 4, 12, 8)
        side = holder(column(self.controls, (details, 1)), width=_SIDE_WIDTH)
        self.lay_out(self.problem, DialPrompt(self.session), self.model_note, (row((main, 1), side), 1))

    def _follow_source(self) -> None:
        if self._feed is not None:
            self._feed.frames.changed.disconnect(self._show_newest)
            self._feed.observations.changed.disconnect(self._show_newest)
        feed = self._feed = self.sources.feed
        feed.frames.changed.connect(self._show_newest)
        feed.observations.changed.connect(self._show_newest)
        self._chosen_id = None
        self.playback.set_feed(feed if isinstance(feed, ClipFeed) else None)
        self._photos = isinstance(feed, ClipFeed) and feed.clip.times_s is None
        self._figures.setVisible(not self._photos)  # Nothing swings in a photo.
        self.accuracy.clear()
        self._show_newest()

    def _follow_rig(self) -> None:
        if (rig := self.session.rig) is not None:
            self.arm.set_cell(rig.cell, rig.arm.kinematics)
        self.accuracy.clear()

    def _follow_settings(self) -> None:
        crop = self.session.crop
        self.viewer.far_m = 2 * self.session.method.perception.depth_range_m[1]
        if crop.joints and crop.model in shipped_models():
            self.model_note.say(
                tr("The shipped model learned from rendered buds. Fine-tune it on photos of your own field.")
            )
        else:
            self.model_note.clear()

    def _choose(self, track_id: int | None) -> None:
        if self.sources.is_rig:
            self.session.choose(track_id)
        self._chosen_id = track_id
        self._show_newest(again=True)

    def _target_of(self, observation: Observation) -> Track | None:
        if self.sources.is_rig:
            if (status := self.session.status) is None:
                return None
            if not status.gripper_closed:
                self._gripped_id = None
            elif self._gripped_id in (None, status.target_id):
                self._gripped_id = status.target_id
                return None  # Fruit in the gripper has no rest point.
            return observation.track(status.target_id)
        followed = (track for track in observation.tracks if track.rest is not None)
        return (
            observation.track(self._chosen_id)
            or observation.most_counted
            or max(followed, key=lambda track: track.count, default=None)
        )

    def _show_newest(self, *, again: bool = False) -> None:
        """A frame waits for its tracks, so that the boxes never lag behind the fruit."""
        feed, shown = self.sources.feed, self.viewer.scene
        if (observation := feed.observations.value) is None:
            self.viewer.show(feed.frames.value, None)
        elif again or shown is None or observation is not shown.observation:
            scene = Scene(observation, feed.recipe.crop, self._target_of(observation), self._photos)
            self.viewer.show(observation.frame, scene)
            self._latency_s += 0.1 * (time.monotonic() - observation.frame.time_s - self._latency_s)
            if self.session.picking.working and observation.frame.index % 2:  # Smoother than the tick alone.
                self._show_arm()

    def _show_arm(self) -> None:
        status, scene, fruit = self.session.status, self.viewer.scene, []
        if scene is not None and status is not None and self.sources.is_rig:
            fruit = [
                Fruit(
                    track.rest.rest_m,
                    min(track.size_m or 0, scene.crop.width_m) / 2,
                    track.id == status.target_id,
                )
                for track in scene.observation.tracks
                if track.rest is not None and not track.refusal
            ]
        joints_rad = status.joints_rad if status else None
        self.arm.show_arm(joints_rad, fruit, closed=status is not None and status.gripper_closed)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session, sources, feed, scene = self.session, self.sources, self.sources.feed, self.viewer.scene
        no_rig = session.picking.problem.value if sources.is_rig else None
        problem = no_rig or feed.source_problem.value or feed.model_problem.value
        self.problem.error(problem or "")
        frame, is_live = feed.frames.value, not isinstance(feed, ClipFeed)
        stale = is_live and frame is not None and time.monotonic() > frame.time_s + _STALE_S
        self.viewer.notes = self._notes(is_live=is_live)
        self.viewer.refresh(tr("No picture.") if problem else tr("Waiting for the first frame…"), stale=stale)
        self.controls.refresh(sources.why_not_to_pick)
        self.setup.refresh(rig_in_view=sources.is_rig)
        block(self.method, session.why_busy)
        sources.refresh()
        self.playback.refresh()
        self._show_arm()
        carrying = self._gripped_id is not None and scene is not None and scene.target is None
        if not carrying and scene is not self._plotted:
            self._plot(scene)

    def _plot(self, scene: Scene | None) -> None:
        self._plotted = scene
        self.target.show_scene(scene)
        self.path.show_scene(scene, indicator=self.viewer.indicator.value())
        self.swing.show_scene(scene)
        if scene is not None:
            self.accuracy.show_scene(scene)

    def _notes(self, *, is_live: bool) -> list[str]:
        parts = []
        if self.sources.is_rig and self.session.settings.camera.kind == "simulated":
            parts.append(tr("Simulated"))
        if rate := self.viewer.frames_per_s:
            parts.append(tr("{rate:.0f} frames/s", rate=rate))
        if (scene := self.viewer.scene) is not None:
            if is_live:
                parts.append(tr("latency {latency:.0f} ms", latency=1000 * self._latency_s))
            parts.append(
                tr("{count} found", count=sum(map(scene.observation.sees, scene.observation.tracks)))
            )
        return [" · ".join(parts)] if parts else []
