"""The line under the canvas that says what the pointer and the keys would do just now."""

from app.models.text import tr
from app.views.label.editor import Editor
from app.views.label.hand import Hand


def hint(editor: Editor, hand: Hand) -> str:
    if not editor.ready:
        return ""
    joints, label, hover = hand.kind.joints, editor.selected, hand.hover
    if hand.clicks:
        return tr(
            "Click {joint}. Right-click if it is occluded, X if absent, Esc to cancel.",
            joint=joints[len(hand.clicks)],
        )
    if hand.corner is not None:
        return tr("Click the opposite corner.")
    if (
        hover is not None
        and hover.label in editor.labels
        and (flag := editor.flags.get(editor.place(hover.label)))
    ):
        return flag
    if hover is not None and hover.joint == 0 and not hover.label.proposed and editor.joint != 0:
        return tr("A short drag moves this joint, and a long one draws the next bud from here.")
    if hover is not None and hover.joint is not None:
        return tr("Drag to move the joint. Q: occluded. X: absent. Hold Shift to draw over it.")
    if label is not None and label.proposed and not editor.marking:
        return tr("Enter accepts this proposal, Del rejects it, and Shift+Enter accepts them all.")
    if label is not None and editor.joint is not None and not label.joints[editor.joint].visibility:
        return tr("Click to place {joint}.", joint=editor.kind_of(label).joints[editor.joint])
    if hand.draws_box:
        return tr("Drag a box around each {name}. Space finishes the image.", name=hand.kind.name)
    if editor.marking:
        return tr(
            "In this box, drag from {first} to {last}, or click each joint. Tab skips it.",
            first=joints[0],
            last=joints[-1],
        )
    return tr(
        "Drag from {first} to {last}, or click each joint. Space finishes the image.",
        first=joints[0],
        last=joints[-1],
    )
