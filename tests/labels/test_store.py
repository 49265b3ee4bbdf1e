"""The label store, the classes in it, and the checks on its labels."""

import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sqlalchemy import Engine, event

from app.models.errors import InputError
from app.models.labels import edits
from app.models.labels.checks import learn_norms, mistakes, stroke_shares
from app.models.labels.classes import redefined
from app.models.labels.collection import Collection, Entry
from app.models.labels.merge import Clash, fit_classes
from app.models.labels.types import NO_JOINT, Dataset, Joint, Label, LabelClass, LabelledImage
from app.models.progress import unwatched
from app.models.store.label_files import image_batches, import_dataset, relink
from app.models.store.labels import LabelStore
from app.models.store.workspace import Workspace
from tests.labels.samples import A_BUD, BUD, photo

SAVING_FOR_EVER = """
from dataclasses import replace
from itertools import count
from app.models.labels.types import Label
from app.models.store.labels import LabelStore, Workspace

store = LabelStore(Workspace())
(collection,) = store.collections()
entries = list(store.entries(collection, store.ids(collection.id)))
for turn in count(1):
    store.save(collection, [replace(each, labels=(Label(0, (0, 0, turn, turn)),) * 2000) for each in entries])
    print(turn, flush=True)
"""


@pytest.fixture
def store():
    workspace = Workspace()
    yield LabelStore(workspace)
    workspace.close()


def filled(store, *images, classes=(BUD,)):
    step, _ = import_dataset(store, store.create("mine"), Dataset(classes, images), unwatched, names={})
    return step.after.collection


def entries(store, collection):
    return list(store.entries(store.collection(collection.id), store.ids(collection.id)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_in_mid_save_leaves_all_old_or_all_new(store, tmp_path):
    collection = filled(store, *(LabelledImage(tmp_path / f"{name}.jpg", 9, 9) for name in "abc"))
    with subprocess.Popen([sys.executable, "-c", SAVING_FOR_EVER], stdout=subprocess.PIPE) as saver:
        reported = [int(saver.stdout.readline()) for _ in range(3)]
        saver.send_signal(signal.SIGKILL)
        reported += map(int, saver.stdout)
    store.database.check()
    (turn,) = {label.box[2] for entry in entries(store, collection) for label in entry.labels}
    assert turn - reported[-1] in (0, 1)


def test_a_large_folder_gives_its_first_images_at_once_and_opens_none(tmp_path):
    for number in range(1, 1001):
        (tmp_path / f"{number}.jpg").touch()
    first, rest = image_batches(tmp_path, pytest.fail)
    assert (len(first), len(rest), first[9]) == (100, 900, str(tmp_path / "10.jpg"))


def test_reading_and_saving_an_image_costs_the_same_in_a_large_collection(store):
    def steps(count):
        collection, taken = store.create("many"), []
        store.add_paths(collection.id, (f"/photos/{number}.jpg" for number in range(count)))
        wanted = store.ids(collection.id)[count // 2]

        def watch(connection):
            connection.connection.set_progress_handler(lambda: taken.append(1), 1)

        event.listen(Engine, "begin", watch)
        store.save(collection, store.entries(collection, [wanted]))
        event.remove(Engine, "begin", watch)
        return len(taken)

    assert 0 < steps(100) * 1.2 > steps(10_000) > 0


@pytest.mark.parametrize(
    ("clash", "lefts"), [(Clash.KEEP, [10]), (Clash.ADD, [10, 100]), (Clash.REPLACE, [11, 100])]
)
def test_hand_work_is_replaced_only_when_that_is_asked_for(store, tmp_path, clash, lefts):
    apples = (LabelClass("apple"),)
    mine = LabelledImage(photo(tmp_path / "a.jpg"), 200, 100, (Label(0, (10, 10, 50, 50)),))
    collection = filled(store, mine, classes=apples)
    labels = (Label(0, (11, 10, 50, 50)), Label(0, (100, 10, 150, 50)))
    theirs = Dataset(apples, (LabelledImage(photo(tmp_path / "theirs" / "a.jpg"), 200, 100, labels),))
    import_dataset(store, collection, theirs, unwatched, names={}, clash=clash)
    (entry,) = entries(store, collection)
    assert (entry.path, [label.box[0] for label in entry.labels]) == (mine.path, lefts)


def test_joints_are_merged_by_name():
    theirs = Dataset(
        (LabelClass("Bud", ("p4", "p1")),),
        (Entry(None, 9, 9, (Label(0, (0, 0, 9, 9), (Joint(4, 4), Joint(1, 1))),)),),
    )
    _, fitted = fit_classes(Collection(1, "", (LabelClass("apple"), BUD)), theirs, {})
    (label,) = fitted.images[0].labels
    assert (label.class_id, label.joints) == (1, (Joint(1, 1), NO_JOINT, NO_JOINT, Joint(4, 4)))


def test_class_numbers_outlast_renaming_and_extending(store, tmp_path):
    collection = filled(store, LabelledImage(photo(tmp_path / "a.jpg"), 200, 100, (A_BUD,)))
    longer = LabelClass("花蕾", (*BUD.joints, "P5"))
    store.save(redefined(collection, [longer, LabelClass("apple"), LabelClass("")], lambda number: True))
    reopened = store.collection(collection.id)
    assert (reopened.classes, reopened.class_named("bud")) == ((longer, LabelClass("apple")), 0)
    assert entries(store, collection)[0].labels == (replace(A_BUD, joints=(*A_BUD.joints, NO_JOINT)),)
    for harmful in (LabelClass(""), LabelClass("bud", BUD.joints[:3]), LabelClass("bud", BUD.joints[::-1])):
        with pytest.raises(InputError):
            redefined(collection, [harmful], lambda number: True)


def test_labels_are_never_given_to_another_photo(store, tmp_path):
    paths = [photo(tmp_path / "old" / name) for name in ("a.jpg", "b.jpg")]
    collection = filled(store, *(LabelledImage(path, 200, 100, (A_BUD,)) for path in paths))
    photo(paths[1], (100, 50))
    assert "size has changed" in store.dataset(collection.id).problems[0]
    moved = paths[0].parent.rename(tmp_path / "new")
    assert relink(store, collection, moved, unwatched) == (1, 1)
    assert [image.path for image in store.dataset(collection.id).images] == [moved / "a.jpg"]


def test_likely_mistakes_are_flagged_and_strokes_learn_the_usual_spacing():
    rng, size = np.random.default_rng(0), (4000, 1000)

    def bud(x, length=200, shares=(0, 0.2, 0.5, 1)):
        joints = edits.joints_along([(x, 900), (x + rng.normal(0, 0.2) * length, 900 - length)], shares, size)
        return Label(0, edits.box_around(joints, size), joints)

    good = [bud(200 + 100 * place, rng.uniform(150, 260)) for place in range(20)]
    crossed = replace(odd := bud(3300), joints=tuple(odd.joints[place] for place in (0, 2, 1, 3)))
    wrong = [
        edits.reversed_ends(bud(2500)),
        good[0],
        bud(2900, 20),
        bud(3100, shares=(0, 0.8, 0.9, 1)),
        crossed,
    ]
    image = LabelledImage(None, *size, (*good, *wrong))
    norms = learn_norms([image])
    found = mistakes(image, norms)
    assert sorted(found) == [20, 21, 22, 23, 24]
    assert all(
        word in found[20 + n] for n, word in enumerate(("reversed", "twice", "size", "lengths", "order"))
    )
    assert stroke_shares(BUD, norms[0]) == pytest.approx([0, 0.2, 0.5, 1], abs=0.01)
