"""The Label page."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from app.models.labels.collection import ShowImage
from app.models.labels.types import LabelClass
from app.models.labels.undo import Step
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.dialogs import ask
from app.views.kit.fields import Choice
from app.views.kit.layout import Card, column, holder, row, scrolling, tabs
from app.views.kit.status import Banner, EmptyState
from app.views.kit.text import ShortText
from app.views.label.browser import Browser
from app.views.label.bulk import Bulk
from app.views.label.classes_dialog import edit_classes
from app.views.label.editor import Editor
from app.views.label.guide import Guide
from app.views.label.hints import hint
from app.views.label.image_panel import ImagePanel
from app.views.label.keys import Keys, key_table
from app.views.label.model_panel import ModelPanel
from app.views.label.object_panel import ObjectPanel
from app.views.label.report import listed
from app.views.label.sources import Sources
from app.views.label.stage import Stage
from app.views.label.strip import state_of
from app.views.label.toolbar import Toolbar
from app.views.label.transfer import Transfer
from app.views.label.video_panel import VideoPanel
from app.views.page import Page
from app.workers.session import Session

_SIDE_WIDTH = 304
_REMARK_MS = 5000


class LabelPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = editor = Editor(self, session)
        self.stage, self.browser, self.bulk = Stage(editor), Browser(self, editor), Bulk(self, editor)
        self.sources = Sources(self, editor, self.browser)
        self.transfer = Transfer(self, editor, self.sources)
        self.objects = ObjectPanel(editor)
        self.models = ModelPanel(self, editor, self.browser, self.bulk)
        self.image = ImagePanel(editor, self.browser, self.stage, self.bulk)
        self.video = VideoPanel(editor, self.models, self.bulk)
        self._problems: Sequence[str] = ()
        self._is_stepping = False
        self._remark = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._build()
        self.keys = Keys(self, key_table(self))
        self._connect()
        self.sources.switch()

    def receive(self, payload: object) -> None:
        if isinstance(payload, ShowImage):
            self.sources.show(payload)

    def entered(self) -> None:
        self.editor.follow_crops()
        self.models.list_models()
        self.editor.changed.emit()  # The model that is offered follows the crop's.

    def left(self) -> None:
        self.stage.hand.finish_early()
        self.banner.clear()

    def busy(self) -> str | None:
        if self.editor.desk is not None and self.editor.desk.is_failing:
            return tr("Some labels could not be saved yet.")
        if self.transfer.writing.running or self.models.all_task.running:
            return tr("The Label page is still exporting or pre-labelling.")
        return None

    def shut_down(self) -> None:
        self.editor.open(None)
        self.stage.pictures.close()
        self.browser.strip.thumbnails.close()

    def finish(self) -> None:
        if self.editor.ready:
            self.stage.hand.finish_early()
            self.editor.set_finished(True)
            self.browser.step(1)

    def enter(self) -> None:
        self.stage.hand.finish_early() if self.stage.hand.clicks else self.editor.accept()
        self._keep_in_view()

    def escape(self) -> None:
        if not self.stage.hand.in_gesture:
            self.editor.select(None)
            self._is_stepping = False
        self.stage.hand.drop()

    def delete(self) -> None:
        self.stage.hand.take_back() if self.stage.hand.in_gesture else self.editor.delete()
        self._keep_in_view()

    def undo(self) -> None:
        if self.stage.hand.in_gesture:
            self.stage.hand.take_back()
        elif self.editor.desk is not None and not self.editor.locked:
            self._reveal(self.editor.desk.undo())

    def redo(self) -> None:
        if self.editor.desk is not None and not self.editor.locked:
            self.stage.hand.drop()
            self._reveal(self.editor.desk.redo())

    def step_object(self, by: int) -> None:
        """Each in turn fills the view. Past the last, the whole image shows again."""
        editor = self.editor
        self.stage.hand.finish_early()
        here = editor.place(editor.selected) if editor.selected else -1 if by > 0 else len(editor.labels)
        self._zoom_to_object(here + by)

    def choose_class(self, number: int) -> None:
        if number < len(self.editor.palette):
            self._on_kind(self.editor.palette[number])

    def say_saved(self) -> None:
        self._say(self.busy() or tr("Every edit is saved as you make it."))

    def show_keys(self) -> None:
        self.keys.show_sheet()

    def _build(self) -> None:
        sources, transfer = self.sources, self.transfer
        self.toolbar = Toolbar(self)
        self.report = Banner(Button(tr("Show all"), on_click=self._show_problems))
        self.lost = Banner(
            Button(tr("Find the folder…"), "folder-search-outline", sources.relink), closable=False
        )
        self._first_steps = (
            Button(tr("Open a folder"), "folder-open-outline", sources.open_folder, kind="primary"),
            Button(tr("Import labels"), "import", transfer.import_folder),
        )
        self.empty = EmptyState(
            "vector-square-edit",
            tr("No images to label yet"),
            tr("Every edit is saved as you make it, and no photo is ever changed."),
            *self._first_steps,
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(holder(row(self.browser, (self._middle(), 1), self._side())))
        self.lay_out(self.toolbar, self.report, (self._stack, 1))

    def _middle(self) -> QBoxLayout:
        self.hint, self.title = ShortText(role="muted"), ShortText()
        self.finish_button = Button(
            tr("Finish"),
            "check",
            self.finish,
            kind="primary",
            tip=tr("Mark it finished, even if it is empty, and go on (Space)"),
        )
        self.reopen = Button(
            tr("Reopen"),
            on_click=lambda: self.editor.set_finished(False),
            tip=tr("Not finished after all (Shift+Space)"),
        )
        previous = Button("", "chevron-left", lambda: self.browser.step(-1), tip=tr("Previous image (A)"))
        following = Button("", "chevron-right", lambda: self.browser.step(1), tip=tr("Next image (D)"))
        words = column(self.title, self.hint, gap=0)
        foot = row(row(previous, following, gap=4), (words, 1), self.reopen, self.finish_button)
        return column(self.lost, (self.stage, 1), foot)

    def _side(self) -> QWidget:
        self.kind, self.guide = Choice[LabelClass](), Guide()
        self.classes = Button(
            "", "pencil-outline", lambda: edit_classes(self, self.editor), tip=tr("Classes and skeletons")
        )
        self.next_box = Button(
            "",
            "selection-search",
            lambda: self.step_object(1),
            tip=tr("Step through the objects, marking joints in boxes that have none (Tab)"),
        )
        new = Card("", row((self.kind, 1), self.classes, self.next_box, gap=4), self.guide)
        panels = (
            (tr("Object"), self.objects),
            (tr("Model"), self.models),
            (tr("Image"), self.image),
            (tr("Video"), self.video),
        )
        self.tabs = tabs(*((title, scrolling(panel)) for title, panel in panels))
        self.tabs.tabBar().setUsesScrollButtons(False)
        return holder(column(new, (Card("", (self.tabs, 1)), 1)), width=_SIDE_WIDTH)

    def _connect(self) -> None:
        editor, stage = self.editor, self.stage
        editor.opened.connect(self._on_opened)
        editor.shown.connect(self._on_shown)
        editor.changed.connect(self._refresh)
        editor.edited.connect(self._refresh)
        editor.classes_changed.connect(self._on_classes)
        editor.said.connect(self._say)
        stage.hand.changed.connect(self._show_hint)
        stage.hand.marked.connect(self._on_marked)
        stage.missing.connect(self._on_missing)
        self.browser.leaving.connect(stage.hand.finish_early)
        self.browser.pointed.connect(stage.look_at)
        self.browser.pointed.connect(editor.select_at)
        self.kind.changed.connect(self._on_kind)
        self.video.carried.connect(self.browser.show_image)
        self.video.typed.connect(stage.setFocus)
        self._remark.timeout.connect(self._show_hint)
        for source in (self.sources, self.models):
            source.reported.connect(self._on_report)

    def _on_opened(self) -> None:
        self._stack.setCurrentIndex(int(self.editor.desk is not None))
        self.banner.clear()
        self.report.clear()
        self.lost.clear()

    def _on_shown(self) -> None:
        self._is_stepping = False
        self.stage.ahead = [entry.path for entry in self.browser.ahead()]
        self.stage.load()

    def _on_classes(self) -> None:
        self.stage.hand.drop()
        self.kind.set_options((kind, kind.name) for kind in self.editor.palette)
        self._refresh()

    def _on_kind(self, kind: LabelClass) -> None:
        self.stage.hand.drop()
        self.editor.choose(kind)

    def _on_missing(self, missing: bool) -> None:
        self.lost.say(
            tr("This image's file is not where it was. Its labels are safe.") if missing else "", "warning"
        )

    def _on_marked(self) -> None:
        if self._is_stepping:
            labels = self.editor.labels
            here = self.editor.place(self.editor.selected) if self.editor.selected else 0
            waiting = (
                place
                for place, each in enumerate(labels)
                if place > here and each.joints and not each.has_joints
            )
            self._zoom_to_object(next(waiting, len(labels)))

    def _zoom_to_object(self, place: int) -> None:
        labels = self.editor.labels
        self._is_stepping = 0 <= place < len(labels)
        if self._is_stepping:
            label = labels[place]
            self.editor.select(label, marking=bool(label.joints) and not label.has_joints)
            self.stage.zoom_to(label.box)
        else:
            self.editor.select(None)
            self.stage.fit()

    def _keep_in_view(self) -> None:
        """A proposal is never up for judgement unseen."""
        if (label := self.editor.selected) is not None and label.proposed:
            corners = (self.stage.to_screen(corner).toPoint() for corner in (label.box[:2], label.box[2:]))
            if self._is_stepping or not all(
                self.stage.rect().adjusted(-2, -2, 2, 2).contains(each) for each in corners
            ):
                self.stage.zoom_to(label.box) if self._is_stepping else self.stage.look_at(label.box)

    def _reveal(self, step: Step | None) -> None:
        """Show the image that an undo or a redo has changed."""
        entries = [entry for entry in step.after.entries if not entry.removed] if step else []
        if len(entries) == 1 and not (self.editor.entry and self.editor.entry.id == entries[0].id):
            self.browser.show_image(entries[0].id)
        elif step is not None and len(step.after.entries) > 1:
            self._say(tr("Images changed: {count}.", count=len(step.after.entries)))

    def _on_report(self, message: str, problems: Sequence[str]) -> None:
        self._problems = problems
        if problems:
            self.report.say(
                f"{message} {tr('Problems: {count}.', count=len(problems))} {problems[0]}".strip(), "warning"
            )
        elif message:
            self.banner.say(message)

    def _show_problems(self) -> None:
        ask(self, tr("Problems"), *listed(self._problems, 320))

    def _say(self, text: str) -> None:
        self.hint.setText(text)
        self._remark.start()

    def _show_hint(self) -> None:
        hand = self.stage.hand
        self.guide.show_kind(hand.kind, len(hand.clicks) if hand.clicks else -1)
        if hand.clicks or not self._remark.isActive():
            self.hint.setText(hint(self.editor, hand))

    def _refresh(self) -> None:
        editor, entry = self.editor, self.editor.entry
        for button in (self.classes, *self._first_steps):
            block(button, tr("Wait for the work in hand, or cancel it.") if editor.locked else None)
        block(self.finish_button, editor.why_not)
        self.reopen.setVisible(entry is not None and entry.finished)
        self.kind.show_value(editor.kind)
        place = tr("{number:,} of {count:,}", number=self.browser.row + 1, count=len(self.browser.strip.ids))
        parts = [place] * self.browser.is_listed + [entry.path.name, state_of(entry)[0]] if entry else []
        self.title.setText("  ·  ".join(parts))
        self._show_hint()
