"""Hand-overs between threads."""

import threading

from PySide6.QtCore import QObject

from app.models.errors import InputError
from app.workers.slot import Newest
from app.workers.task import Task


def test_a_slot_keeps_only_the_newest_and_announces_it_once(qtbot):
    slot, heard = Newest(), []
    read = slot.reader()
    slot.changed.connect(lambda: heard.append(slot.value))
    for value in range(100):
        slot.put(value)
    assert (read(0), read(0)) == (99, None)
    qtbot.waitUntil(lambda: bool(heard))
    assert heard == [99]


def test_a_task_answers_only_its_newest_request_and_reports_errors_and_cancel(qtbot):
    owner, gate = QObject(), threading.Event()
    task = Task(owner)
    with qtbot.waitSignal(task.done, timeout=60_000) as done:
        task.start(lambda job: gate.wait(60) and "old")
        task.start(lambda job: "new")
        gate.set()
    assert done.args == ["new"]

    def refuse(job):
        raise InputError("a.jpg: damaged")

    with qtbot.waitSignal(task.failed, timeout=60_000) as failed:
        task.start(refuse)
    assert failed.args == ["a.jpg: damaged"]

    with qtbot.waitSignal(task.cancelled, timeout=60_000):
        task.start(lambda job: job.cancelled.wait(60) and job(0.5))
        task.cancel()
    assert not task.running
    task.close()
