"""Choosing what the page shows, and recording it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from app.devices.clips import Clip, open_clip
from app.models.errors import PickDeskError
from app.models.text import tr
from app.views.kit.buttons import Button, MenuButton
from app.views.kit.dialogs import ask_text, choose_files, choose_folder
from app.views.kit.text import ShortText
from app.views.page import Page
from app.workers.camera_feed import WebcamFeed
from app.workers.clip_feed import ClipFeed
from app.workers.feed import Feed, Need
from app.workers.recording import record


class Sources(QObject):
    changed = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page, self._session = page, page.session
        self.feed: Feed = page.session.live
        self.opening, self.recording = page.task(), page.task()
        self.menu = MenuButton(
            tr("Source"),
            "camera-switch-outline",
            (tr("The rig's camera"), self.show_rig),
            (tr("Photos or a video…"), self._choose_files),
            (tr("A folder of photos…"), self._choose_folder),
            (tr("A recording…"), lambda: self._choose_folder(self._recordings)),
            (tr("A webcam or stream…"), self._ask_address),
        )
        self.name = ShortText(role="muted")
        self.back = Button(tr("Back to the rig"), "arrow-u-left-top", self.show_rig)
        self.back.hide()
        self.record = Button(tr("Record"), "record-circle-outline", self._toggle_recording, checkable=True)
        self.opening.done.connect(self._on_opened)
        self.recording.running_changed.connect(self._on_recording)
        self.recording.done.connect(self._on_recorded)
        page.session.settings_changed.connect(self._follow_settings)

    @property
    def is_rig(self) -> bool:
        return self.feed is self._session.live

    @property
    def why_not_to_pick(self) -> str | None:
        if self.is_rig:
            return None
        if (frame := self.feed.frames.value) is not None and not frame.has_depth:
            return tr("This source has no depth, so it cannot guide the arm. Go back to the rig to pick.")
        return tr("Only the rig's own camera can guide the arm. Go back to the rig to pick.")

    def show_rig(self) -> None:
        self.opening.cancel()
        self._use(self._session.live, "")

    def open(self, paths: Sequence[Path]) -> None:
        if paths and self._may_leave_rig():
            self.opening.start(lambda job: open_clip(paths), tr("Opening {name}…", name=paths[0].name))

    def open_webcam(self, address: str) -> None:
        if not self._may_leave_rig():
            return
        try:
            feed = WebcamFeed(self._session.live.recipe, address)
        except PickDeskError as error:
            self._page.banner.error(str(error))
        else:
            self._use(feed, tr("Camera {name}", name=feed.name))

    def watch(self, watching: bool) -> None:
        """Work is done only for a page that is in view."""
        self._page.set_need(Need.TRACKS if self.is_rig else Need.NOTHING)
        self.feed.want(self._page, Need.TRACKS if watching else Need.NOTHING)
        if isinstance(self.feed, ClipFeed) and not watching:
            self.feed.play(False)

    def refresh(self) -> None:
        reason = None
        if isinstance(self.feed, ClipFeed):
            reason = tr("This source is already a file.")
        elif self.feed.frames.value is None and not self.recording.running:
            reason = tr("There is no picture to record.")
        self.record.block(reason)

    def close(self) -> None:
        if not self.is_rig:
            self.feed.close()

    @property
    def _recordings(self) -> Path:
        return self._session.workspace.subfolder("recordings")

    def _may_leave_rig(self) -> bool:
        if reason := self._session.why_busy:
            self._page.banner.say(reason, "warning")
        return reason is None

    def _use(self, feed: Feed, name: str) -> None:
        if feed is self.feed:
            return
        self.recording.cancel()
        self.close()
        self.feed = feed
        self.name.setText(name)
        self.back.setVisible(not self.is_rig)
        self._page.banner.clear()
        self.watch(self._page.isVisible())
        self.changed.emit()

    def _on_opened(self, clip: Clip) -> None:
        if not self._may_leave_rig():
            clip.close()
            return
        self._use(ClipFeed(self._session.live.recipe, clip), Path(clip.name).name)
        self._page.banner.say(clip.problem or "", "warning")

    def _follow_settings(self) -> None:
        if self.feed.recipe is not self._session.live.recipe:
            self.feed.set_recipe(self._session.live.recipe)

    def _choose_files(self) -> None:
        self.open(choose_files(self._page, tr("Open photos or a video")))

    def _choose_folder(self, start: Path | None = None) -> None:
        if folder := choose_folder(self._page, tr("Open a folder"), start):
            self.open([folder])

    def _ask_address(self) -> None:
        prompt = tr("Give a camera's number, such as 0, or a stream's address, such as rtsp://…")
        if address := ask_text(self._page, tr("Open a webcam or stream"), prompt, tr("Open")):
            self.open_webcam(address)

    def _toggle_recording(self) -> None:
        self.record.setChecked(self.recording.running)
        if self.recording.running:
            self.recording.cancel()
            return
        feed, folder = self.feed, self._recordings / datetime.now().strftime("%Y-%m-%d %H.%M.%S")
        # A replay starts with no tracks, so the live ones start again too, unless a pick depends on them.
        if afresh := self._session.why_busy is None:
            self._session.choose(None)
        self.recording.start(lambda job: record(feed, folder, job, afresh=afresh))

    def _on_recording(self, running: bool) -> None:
        self.record.setChecked(running)
        self.record.relabel(
            *((tr("End recording"), "stop") if running else (tr("Record"), "record-circle-outline"))
        )

    def _on_recorded(self, folder: Path) -> None:
        self._page.banner.say(tr("Recorded to {folder}. Replay it from Source.", folder=folder), "good")
