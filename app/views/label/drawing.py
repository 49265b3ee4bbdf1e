"""How labels look. A proposal is dashed; an occluded joint is a ring, and an absent one a cross."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from app.models.arrays import Array, Point
from app.models.labels.edits import place_of, placed, segments
from app.models.labels.types import Joint, Label, LabelClass, Visibility
from app.models.text import tr
from app.views.kit.ink import GREY, PINK, SHADE, WHITE, YELLOW, Ink, nth_colour
from app.views.label.scene import Scene, handles

_CROWD = 120
"""With more objects than this in view they are drawn plainly, which is several times quicker."""
_MOST_TAGS = 30
_ROOM_FOR_TEXT_PX = 64


def colour_of(label: Label) -> QColor:
    if label.track_id is not None:
        return nth_colour(label.track_id)
    return PINK if label.proposed else nth_colour(label.class_id)


def draw_scene(
    ink: Ink, scene: Scene, classes: Sequence[LabelClass], flags: Mapping[int, str], skipped: Label | None
) -> None:
    origin = ink.at((0, 0))
    shift = np.array([origin.x(), origin.y()] * 2)
    corners = scene.boxes * ink.zoom + shift
    shown = (corners[:, 2:] > 0).all(1) & (corners[:, :2] < (ink.area.right(), ink.area.bottom())).all(1)
    styles: dict[tuple[int, bool], list[int]] = {}
    for place in np.flatnonzero(shown).tolist():
        if (label := scene.labels[place]) is not skipped:
            styles.setdefault((colour_of(label).rgb(), label.proposed), []).append(place)
    count = sum(map(len, styles.values()))
    for (rgb, proposed), places in styles.items():
        members = np.zeros(len(scene.labels), bool)
        members[places] = True
        colour = QColor(rgb)
        if count > _CROWD:
            _draw_crowd(ink, scene, members, shift, colour, proposed)
        else:
            for place in places:
                draw_label(ink, scene.labels[place], colour, is_one_of_many=count > _MOST_TAGS)
    for place in (place for places in styles.values() for place in places):
        if count <= _MOST_TAGS or (place in flags and len(flags) <= _MOST_TAGS):
            label = scene.labels[place]
            name = classes[label.class_id].name if len({each.class_id for each in scene.labels}) > 1 else ""
            draw_tag(ink, label, name, is_flagged=place in flags)


def _draw_crowd(ink: Ink, scene: Scene, members: Array, shift: Array, colour: QColor, proposed: bool) -> None:
    painter = ink.painter
    ink.boxes(scene.boxes[members], colour, 1, dashed=proposed)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    lines = scene.segments[members[scene.segment_owners]] * ink.zoom + shift
    painter.drawLines([QLineF(*ends) for ends in lines.tolist()])
    corners = (scene.points * ink.zoom + shift[:2]).astype(int) - 2
    for x, y in corners[members[scene.owners]].tolist():
        painter.fillRect(x, y, 5, 5, colour)
    for x, y in corners[members[scene.owners] & (scene.visibilities == Visibility.OCCLUDED)].tolist():
        painter.fillRect(x + 1, y + 1, 3, 3, SHADE)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def draw_label(ink: Ink, label: Label, colour: QColor, *, is_one_of_many: bool = False) -> None:
    """Among many, a bud has small joints and no box, so that the photo still shows."""
    wash = 50 * label.occluded
    if label.has_joints and is_one_of_many:
        draw_joints(ink, label.joints, colour, dashed=label.proposed, radius=2.5)
    elif label.has_joints:
        faint = QColor(colour.red(), colour.green(), colour.blue(), 130)
        ink.boxes(label.box, faint, 1, dashed=label.proposed, fill=wash)
        draw_joints(ink, label.joints, colour, dashed=label.proposed)
    else:
        ink.boxes(label.box, colour, 2, dashed=label.proposed, fill=wash)


def draw_joints(
    ink: Ink, joints: Sequence[Joint], colour: QColor, *, dashed: bool = False, radius: float = 3.5
) -> None:
    """The first joint is square, so that the way round shows at a glance."""
    ink.line(placed(joints), colour, 1.5, dashed=dashed)
    for index, (x, y, visibility) in enumerate(joints):
        hollow = visibility == Visibility.OCCLUDED
        if visibility and index:
            ink.dots((x, y), colour, radius, hollow=hollow)
        elif visibility:
            ink.painter.setPen(QPen(colour if hollow else SHADE, 1.5 if hollow else 1))
            ink.painter.setBrush(SHADE if hollow else colour)
            ink.painter.drawRect(_square(ink.at((x, y)), radius + 0.5))


def draw_tag(ink: Ink, label: Label, name: str, *, is_flagged: bool) -> None:
    words = (
        tr("check!") if is_flagged else "",
        name,
        "" if label.track_id is None else f"#{label.track_id}",
        tr("occluded") if label.occluded else "",
        "" if label.score is None else f"{100 * label.score:.0f}%?" if label.score < 1 else "?",
    )
    if text := " ".join(filter(None, words)):
        x, y = placed(label.joints)[-1] if label.has_joints else label.box[:2]
        ink.tag((x, y - 4 * label.has_joints / ink.zoom), text, YELLOW if is_flagged else colour_of(label))


def draw_selected(ink: Ink, label: Label, kind: LabelClass, joint: int | None) -> None:
    painter = ink.painter
    ink.boxes(label.box, WHITE, 1 if label.has_joints else 2, dashed=label.proposed)
    painter.setPen(QPen(SHADE, 1))
    painter.setBrush(WHITE)
    painter.drawRects(
        [_square(ink.at(place), 2.5 if label.has_joints else 3.5) for place in handles(label).values()]
    )
    if not label.has_joints:
        return
    draw_joints(ink, label.joints, WHITE, dashed=label.proposed)
    for index, each in enumerate(label.joints):
        if not each.visibility:
            _draw_cross(ink, place_of(label, index))
    for (start, end), measure in zip(pairwise(label.joints), segments(label.joints), strict=True):
        if measure is not None and measure[0] * ink.zoom > _ROOM_FOR_TEXT_PX:
            middle = ((start.x + end.x) / 2 + 12 / ink.zoom, (start.y + end.y) / 2)
            ink.tag(middle, f"{measure[0]:.0f} px  {measure[1]:.0f}°", GREY, below=True)
    if joint is not None:
        draw_ring(ink, place_of(label, joint), kind.joints[joint])


def draw_ring(ink: Ink, point: Point, name: str) -> None:
    ink.circle(point, 8 / ink.zoom, YELLOW, 1.5)
    ink.tag((point[0] + 12 / ink.zoom, point[1]), name, YELLOW)


def draw_crosshair(ink: Ink, point: Point) -> None:
    centre, area = ink.at(point), ink.area
    for offset, tint in enumerate((QColor(255, 255, 255, 110), QColor(0, 0, 0, 70))):  # For any background.
        ink.painter.fillRect(QRectF(area.left(), round(centre.y()) + offset, area.width(), 1), tint)
        ink.painter.fillRect(QRectF(round(centre.x()) + offset, area.top(), 1, area.height()), tint)


def _draw_cross(ink: Ink, point: Point) -> None:
    square = _square(ink.at(point), 4)
    for pen in (QPen(SHADE, 4), QPen(GREY, 1.5, Qt.PenStyle.SolidLine)):
        ink.painter.setPen(pen)
        ink.painter.drawLine(square.topLeft(), square.bottomRight())
        ink.painter.drawLine(square.topRight(), square.bottomLeft())


def _square(centre: QPointF, half: float) -> QRectF:
    return QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half)
