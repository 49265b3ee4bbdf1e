"""The Light page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget

from app.models.arrays import Image
from app.models.errors import RefusedError
from app.models.lighting.colour import WHITE
from app.models.lighting.folder import PhotoFolder
from app.models.lighting.patches import Patches, Reading, Regions
from app.models.lighting.proposals import Sight, propose_regions
from app.models.lighting.search import Method, Shot
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.dialogs import choose_folder
from app.views.kit.fields import Segmented
from app.views.kit.layout import SIDE_WIDTH, STRETCH, Card, column, holder, row, scrolling
from app.views.kit.status import Banner, Progress
from app.views.kit.text import ShortText, Text
from app.views.light.colours import ColoursCard, LampCard
from app.views.light.cone import Cone
from app.views.light.preset_card import PresetCard
from app.views.light.preset_picker import DialPrompt, NightSwitch
from app.views.light.region_view import RegionView
from app.views.light.results import Comparison, HeatMap, ShotTable
from app.views.page import Page
from app.workers.feed import Need
from app.workers.lamp import why_no_lamp
from app.workers.light import Outcome, crop_finder, search, side_by_side
from app.workers.session import Session


class LightPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.folder: PhotoFolder | None = None
        self.outcome: Outcome | None = None
        """Of the latest search, and only if that succeeded: nothing else can become a preset."""
        self._shots: list[Shot] = []
        self._patches: Patches | None = None
        self._marked = Regions()
        """The regions as they were before a search showed its own."""
        self._measured: Image | None = None
        self.searching, self._comparing, self._opening = self.task(), self.task(), self.task()
        self._proposing, self._measuring, self._loading = self.task(), self.task(), self.task()
        self.view, self.cone, self.colours, self.lamp = RegionView(), Cone(), ColoursCard(), LampCard(self)
        self.table, self.heat, self.presets = ShotTable(), HeatMap(), PresetCard(self)
        self.comparison, self._views = Comparison(self._close_comparison), QStackedWidget()
        self.night, self.prompt, self.notice = NightSwitch(self), DialPrompt(session), Banner(closable=False)
        self.open = Button(
            tr("Photos"), "folder-open-outline", self._open, tip=tr("Tune from a folder of photos")
        )
        self.back = Button(tr("Back to the camera"), "camera-outline", self._use_camera)
        self.propose = Button(
            tr("Propose"), "auto-fix", self._propose, tip=tr("Let the detector mark regions")
        )
        self.clear = Button("", "eraser", lambda: self._mark(Regions()), tip=tr("Clear the regions"))
        self.method = Segmented[Method]([("linear", tr("Linear")), ("bisect", tr("Bisect"))])
        self.method.buttons["linear"].setToolTip(tr("Predicts every colour from at most 10 photographs"))
        self.method.buttons["bisect"].setToolTip(tr("The published search: 45 photographs, with no green"))
        self.start = Button(tr("Find the colour"), "magnify", self._start, kind="primary")
        self.compare = Button(tr("Compare with white"), "compare", self._compare)
        self.progress, self.result, self._source = Progress(self.searching), Text(wrap=True), ShortText()
        self._lay_out()
        self._connect()
        self._use_camera()

    def entered(self) -> None:
        self._show_frame()
        self._refresh()

    def busy(self) -> str | None:
        return tr("A search for the lamp's colour is running.") if self.searching.running else None

    def _lay_out(self) -> None:
        tools = row(
            self.open, self.back, (self._source, 1), self.view.tool, self.propose, self.clear, self.night
        )
        self._views.addWidget(holder(row((self.view, 2), (Card(tr("HSV cone"), (self.cone, 1)), 1))))
        self._views.addWidget(self.comparison)
        figures = row((Card("", self.table, margin=4), 2), (self.heat, 1))
        main = column(tools, Progress(self._opening), (self._views, 11), (figures, 9))
        steps = (self.start, self.progress, self.result, self.compare, Progress(self._comparing))
        finding = Card(tr("Search"), *steps, corner=self.method)
        side = scrolling(self.colours, self.lamp, finding, self.presets, STRETCH, width=SIDE_WIDTH)
        self.lay_out(self.notice, self.prompt, (row((main, 1), side), 1))

    def _connect(self) -> None:
        self.view.edited.connect(self._mark)
        self.table.chosen.connect(self._show_shot)
        self.searching.partial.connect(self._add_shot)
        self.searching.done.connect(self._finish)
        self.searching.cancelled.connect(self._on_cancelled)
        self.searching.failed.connect(self._put_regions_back)
        self._comparing.done.connect(self._show_comparison)
        self._opening.done.connect(self._use_folder)
        self._proposing.done.connect(self._mark)
        self._measuring.done.connect(self._show_measured)
        self._loading.done.connect(self._show_photo)
        self.session.live.frames.changed.connect(self._show_frame)
        self.session.rig_changed.connect(self._follow_rig)
        self.session.ticked.connect(self._refresh)
        for task in (self.searching, self._comparing, self._opening):
            task.running_changed.connect(self._refresh)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session, view, rig = self.session, self.view, self.session.rig
        tasks = (self.searching, self._comparing, self._opening, self.lamp.locking)
        working = any(task.running for task in tasks) or (rig is not None and rig.lamp.in_use)
        in_use = tr("The lamp is in use.") if working else None
        no_lamp = None if self.folder else why_no_lamp(session) or session.why_busy
        no_picture = tr("There is no picture yet.") if view.picture is None else None
        self.notice.say((rig and no_lamp) or "")
        view.set_hint(
            session.live.source_problem.value or session.why_no_rig or tr("The camera is starting.")
        )
        view.editable = not working
        self.lamp.refresh(tr("The photos were lit beforehand.") if self.folder else no_lamp or in_use)
        for control in (self.open, self.back, self.clear, self.method):
            block(control, in_use)
        self.propose.block(in_use or no_picture)
        self.start.block(in_use or no_lamp or no_picture)
        no_white = self.folder is not None and WHITE not in self.folder.paths
        self.compare.block(
            (None if self.outcome else tr("Find a colour first."))
            or (tr("Add a photo named 255_255_255.jpg to the folder.") if no_white else in_use or no_lamp)
        )
        self._measure()

    def _measure(self) -> None:
        patches, picture = self._patches, self.view.picture
        if self.searching.running or self._measuring.running or not (patches and picture):
            return
        if picture.bgr is not self._measured:
            bgr = self._measured = picture.bgr
            self._measuring.start(lambda job: (patches, patches.read(bgr)))

    def _show_measured(self, measured: tuple[Patches, Reading]) -> None:
        if measured[0] is self._patches:
            self._show_reading(measured[1])

    def _show_reading(self, reading: Reading | None) -> None:
        self.colours.show_reading(reading)
        self.cone.show_reading(reading)
        if reading is not None:
            self.view.show_regions(reading.regions)

    def _show_frame(self) -> None:
        if self.folder is None and self.isVisible():
            frame = self.session.live.frames.value
            self.view.set_image(None if frame is None else frame.bgr)

    def _mark(self, regions: Regions) -> None:
        self._patches = self._measured = None
        self.view.show_regions(regions)
        self._show_reading(None)
        if regions.fruit and regions.leaf and self.view.picture is not None:
            try:
                self._patches = Patches(self.view.picture.bgr, regions)
            except RefusedError as error:
                self.banner.error(str(error))

    def _propose(self) -> None:
        if self.view.picture is not None:
            bgr, find = self.view.picture.bgr, crop_finder(self.session)
            self.banner.clear()
            self._proposing.start(lambda job: propose_regions(bgr, find(bgr)))

    def _open(self) -> None:
        if folder := choose_folder(self, tr("Photos named by their lamp colour, as in 96_0_220.jpg")):
            self.receive(folder)

    def receive(self, payload: object) -> None:
        """A folder of photos."""
        if isinstance(payload, Path):
            self.banner.clear()
            self._opening.start(lambda job: _opened(payload), tr("Reading the photos…"))

    def _use_folder(self, opened: tuple[PhotoFolder, Image]) -> None:
        self._set_source(opened[0])
        self.view.set_image(opened[1])
        self._tell_skipped(opened[0].skipped)

    def _use_camera(self) -> None:
        self._set_source(None)
        self._show_frame()

    def _set_source(self, folder: PhotoFolder | None) -> None:
        self.folder = folder
        self.set_need(Need.NOTHING if folder else Need.FRAMES)
        self.back.setVisible(folder is not None)
        self._source.setText(folder.folder.name if folder else "")
        self._forget()
        self._mark(Regions())

    def _follow_rig(self) -> None:
        if self.folder is None:
            self._marked = Regions()
            self._forget()
            self._mark(Regions())

    def _forget(self) -> None:
        self.outcome, self._shots = None, []
        self.presets.offer(None)
        self.result.hide()
        self._close_comparison()
        self._show_shots()

    def _start(self) -> None:
        session, folder, method, regions = self.session, self.folder, self.method.value(), self.view.regions
        drawn = self._patches or (regions if regions.fruit or regions.leaf else None)
        self._marked = regions
        self.banner.clear()
        self._forget()
        self.searching.start(
            lambda job: search(session, job, folder, method, drawn), tr("Setting the exposure…")
        )

    def _add_shot(self, shot: Shot) -> None:
        self._shots.append(shot)
        self._show_reading(shot.reading)
        self._show_shots()
        if shot.disagrees:
            self.banner.say(tr("{remark} Refining.", remark=shot.remark), "warning")

    def _show_shots(self) -> None:
        winner = self.outcome.tuned.tuning.winner if self.outcome else None
        self.table.show_shots(self._shots, winner)
        self.heat.show_shots(self._shots, winner, self.outcome.plane if self.outcome else None)

    def _show_shot(self, shot: Shot) -> None:
        if (folder := self.folder) is not None:
            self._loading.start(lambda job: (folder, folder.picture(shot.rgb)))

    def _show_photo(self, photo: tuple[PhotoFolder, Image]) -> None:
        if photo[0] is self.folder:
            self.view.set_image(photo[1])

    def _finish(self, outcome: Outcome) -> None:
        tuned = outcome.tuned
        self.outcome, self._patches, self._measured = outcome, tuned.patches, None
        simulated = self.folder is None and self.session.settings.camera.kind == "simulated"
        self.presets.offer(tuned.preset(self.session.crop.name, "", simulated=simulated))
        self.result.setText(tr("Simulated: {result}", result=tuned.summary) if simulated else tuned.summary)
        self.result.show()
        self.banner.say(tuned.tuning.advice)
        if tuned.tuning.shots[-1].disagrees:
            remark = tuned.tuning.shots[-1].remark
            self.banner.say(
                tr("{remark} The best colour that was photographed is kept.", remark=remark), "warning"
            )
        self._tell_skipped(outcome.skipped)
        self._show_shots()
        self._show_shot(tuned.tuning.winner)

    def _tell_skipped(self, problems: Sequence[str]) -> None:
        if problems:
            told = tr("Photos passed over: {count}. {first}", count=len(problems), first=problems[0])
            self.banner.say(told, "warning")

    def _put_regions_back(self) -> None:
        if self._patches is None:
            self._mark(self._marked)

    def _on_cancelled(self) -> None:
        self._put_regions_back()
        self.banner.say(
            tr("Cancelled.") if self.folder else tr("Cancelled. The lamp and the camera are put back.")
        )

    def _compare(self) -> None:
        if self.outcome is not None:
            session, folder, rgb = self.session, self.folder, self.outcome.tuned.tuning.winner.rgb
            self._comparing.start(lambda job: side_by_side(session, job, folder, rgb), tr("Photographing…"))

    def _show_comparison(self, sights: tuple[Sight, Sight]) -> None:
        self.comparison.show_sights(sights)
        self._views.setCurrentWidget(self.comparison)

    def _close_comparison(self) -> None:
        self._views.setCurrentIndex(0)


def _opened(path: Path) -> tuple[PhotoFolder, Image]:
    folder = PhotoFolder(path)
    return folder, folder.picture(folder.brightest)
