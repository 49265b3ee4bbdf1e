"""What the present crop is: its classes, sizes and grasp."""

from PySide6.QtWidgets import QBoxLayout

from app.models.errors import InputError, PickDeskError
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import ask_text
from app.views.kit.fields import Choice, Number
from app.views.kit.layout import STRETCH, Card, Form, column, row
from app.views.kit.text import Text
from app.views.page import Page
from app.views.rig.draft import Draft
from app.views.rig.fields import Maybe, Scaled, Several, Words, length


def crop_tab(draft: Draft, page: Page) -> QBoxLayout:
    kind, sizes = Form(), Form()
    draft.add(
        kind, tr("Classes"), "crop.classes", Words(), tr("The model's classes that count as this crop.")
    )
    draft.add(
        kind, tr("Joints"), "crop.joints", Words(tr("None, for round fruit")), tr("From the cut to the tip.")
    )
    grasps = [("enclose", tr("Enclose it")), ("across_axis", tr("Square to its axis"))]
    draft.add(kind, tr("Grasp"), "crop.grasp", Choice(grasps))
    zoom = Scaled(Number(1, 0.5, 3, "×", step=0.1, decimals=1), 1)
    draft.add(kind, tr("Look closer"), "crop.zoom", zoom, tr("More finds smaller targets, but takes longer."))
    limits = Several(length(1, 1000), length(1, 1000), names=[tr("from"), tr("to")])
    draft.add(sizes, tr("A target's size"), "crop.size_range_m", limits, tr("Nothing else is ever picked."))
    draft.add(sizes, tr("Usual width"), "crop.width_m", length(1, 1000, decimals=1))
    draft.add(sizes, tr("Usual height"), "crop.height_m", length(1, 1000, decimals=1))
    draft.add(sizes, tr("Gripper opening"), "crop.gripper_opening_m", length(1, 1000))
    tolerance = Maybe(tr("The cut limits the aim"), length(0.5, 100, decimals=1), 0.005)
    draft.add(sizes, tr("Cut tolerance"), "crop.cut_tolerance_m", tolerance)

    def add_crop() -> None:
        session, prompt = page.session, tr("Name it. It starts as a copy of the present crop.")
        if name := ask_text(page, tr("New crop"), prompt, tr("Add")):
            try:
                if name.lower() in session.settings.crops:
                    raise InputError(tr("There is already a crop called {name}.", name=name))
                session.apply_settings(
                    session.settings.with_crop(session.crop.changed(name=name.lower(), look_alikes=()))
                )
            except PickDeskError as error:
                page.banner.error(str(error))

    hint = Text(tr("The crop in use, and its model, are chosen on the Pick page."), "muted", wrap=True)
    card = Card(" ", hint, kind, row(Button(tr("New crop…"), "plus", add_crop), STRETCH))
    draft.changed.connect(lambda: card.title.setText(tr(draft["crop.name"]).capitalize()))
    return row((column(card, STRETCH), 1), (column(Card(tr("Sizes"), sizes), STRETCH), 1))
