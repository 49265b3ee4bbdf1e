"""Changing a collection's classes without changing what any label means."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from app.models.errors import InputError
from app.models.labels.collection import Collection
from app.models.labels.types import LabelClass
from app.models.text import tr


def redefined(
    collection: Collection, typed: Sequence[LabelClass], is_used: Callable[[int], bool]
) -> Collection:
    """`typed` has the old classes in their places, then any new ones. One with no name is not wanted."""
    old = collection.classes
    classes = [*typed[: len(old)], *(kind for kind in typed[len(old) :] if kind.name)]
    while classes and not classes[-1].name and not is_used(len(classes) - 1):
        classes.pop()
    names = [kind.name.casefold() for kind in classes]
    for number, kind in enumerate(classes):
        if not kind.name:
            raise InputError(
                tr("Class {number} needs a name. Only the last can go, and only if unused.", number=number)
            )
        if names.count(names[number]) > 1:
            raise InputError(tr("Two classes are called {name}.", name=kind.name))
        if len({joint.casefold() for joint in kind.joints}) < len(kind.joints):
            raise InputError(tr("Two joints of {name} share a name.", name=kind.name))
        if number < len(old) and _disturbs(old[number], kind) and is_used(number):
            raise InputError(
                tr(
                    "{name} has labels, so its joints can only be renamed, or added at the end.",
                    name=kind.name,
                )
            )
    former = {kind.name.casefold(): number for number, kind in enumerate(old)}
    aliases = {
        name: n
        for name, n in {**collection.aliases, **former}.items()
        if n < len(classes) and name not in names
    }
    kept = [replace(kind, coco_id=was.coco_id) for kind, was in zip(classes, old, strict=False)]
    return replace(collection, classes=(*kept, *classes[len(kept) :]), aliases=aliases)


def _disturbs(old: LabelClass, new: LabelClass) -> bool:
    moved = any(
        name in old.joints and old.joints.index(name) != place for place, name in enumerate(new.joints)
    )
    return moved or len(new.joints) < len(old.joints)
