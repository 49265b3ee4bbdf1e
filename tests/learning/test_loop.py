import errno
import importlib.util
import math
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
import torch
from torch import nn

from app.models.errors import PickDeskError
from app.models.labels.types import Dataset, LabelClass
from app.models.learning import loop, session
from app.models.learning.finish import int8_will_do
from app.models.learning.loop import Budget, Trainer
from app.models.learning.run import CHECKPOINT_FILE, Job, TrainOptions
from app.models.learning.session import finishing, run_session
from tests.learning.toy_orchard import photograph


class Noise(NamedTuple):
    images: torch.Tensor


class Copier(nn.Sequential):
    def __init__(self):
        torch.manual_seed(0)
        super().__init__(nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.Conv2d(8, 3, 1))

    def loss(self, output, batch):
        return {"copy": (output - batch.images).square().mean()}


def make_trainer(poisoned=(), rate=0.02):
    def batch_at(step):
        images = torch.rand(4, 3, 8, 8, generator=torch.Generator().manual_seed(step))
        return Noise(images * math.nan if step in poisoned else images)

    return Trainer(Copier(), batch_at, rate)


@pytest.fixture
def job(tmp_path):
    return Job(Dataset((), ()), "noise", tmp_path, TrainOptions(steps=40))


def run(job, trainer):
    news = []
    run_session(job, trainer, news.append, 0, lambda: None)
    return news


def test_a_resumed_run_ends_exactly_as_an_unbroken_one(tmp_path):
    whole, first, second = (make_trainer() for _ in range(3))
    steps = list(whole.run(Budget(steps=40)))
    assert steps[-1].losses["copy"] < steps[0].losses["copy"] / 10
    next(step for step in first.run(Budget(steps=40)) if step.number == 15)
    first.save(tmp_path / "saved", "same")
    assert second.resume(tmp_path / "saved", "same")
    assert len(list(second.run(Budget(steps=40)))) == 25
    torch.testing.assert_close(second.average.state_dict(), whole.average.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("fault", ["none", "damaged", "other labels"])
def test_only_a_sound_checkpoint_of_the_same_job_is_resumed(job, fault):
    run(job, make_trainer())
    if fault == "damaged":
        (job.folder / CHECKPOINT_FILE).write_bytes(b"cut short")
    elif fault == "other labels":
        job = replace(job, dataset=Dataset((LabelClass("pear"),), ()))
    news = run(job, make_trainer())
    assert ("afresh" in news[0].warning and news[-1].step == 40) if fault != "none" else not news


def test_learning_time_is_not_cut_short_for_the_export(job, monkeypatch):
    def seconds_learned(**options):
        trainer = make_trainer()
        monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=count().__next__))  # A second a step.
        run_session(replace(job, options=TrainOptions(**options)), trainer, [].append, 30, lambda: None)
        (job.folder / CHECKPOINT_FILE).unlink()
        return trainer.seconds

    job = replace(job, began_s=0)
    monkeypatch.setattr(session, "time", SimpleNamespace(time=lambda: 5, monotonic=lambda: 0))
    assert seconds_learned(minutes=1) == 25
    assert seconds_learned(minutes=1, learn_minutes=1) == 60


def test_one_bad_batch_is_passed_over():
    trainer = make_trainer(poisoned={5})
    assert len(list(trainer.run(Budget(steps=20)))) == 19
    assert all(value.isfinite().all() for value in trainer.average.state_dict().values())


@pytest.mark.parametrize("fault", [{"poisoned": range(5, 99)}, {"rate": 1000}])
def test_a_diverging_run_stops_and_leaves_nothing_to_resume(job, fault):
    with pytest.raises(PickDeskError, match="lower learning rate"):
        run(job, make_trainer(**fault))
    assert not list(job.folder.iterdir())


def test_an_earlier_model_is_kept_whether_finishing_fails_or_not(job):
    (job.folder / "model.onnx").write_text("old")
    (job.folder / CHECKPOINT_FILE).touch()
    with pytest.raises(OSError), finishing(job) as folder:
        (folder / "model.onnx").write_text("half")
        raise OSError
    assert (job.folder / "model.onnx").read_text() == "old"
    with finishing(job) as folder:
        (folder / "model.onnx").write_text("new")
    assert [path.read_text() for path in sorted(job.folder.rglob("*.onnx"))] == ["old", "new"]


def test_int8_must_cost_under_a_point():
    full = SimpleNamespace(map50=0.7)
    assert int8_will_do(full, SimpleNamespace(map50=0.691))
    assert not int8_will_do(full, SimpleNamespace(map50=0.689))


@pytest.fixture
def refusal(pickdesk, tmp_path):
    photograph(tmp_path / "data", 4)

    def train(*options):
        result = pickdesk("train", tmp_path / "data", "--out", tmp_path / "out", *options)
        assert (result.code, result.out, result.err.count("\n")) == (2, "", 1), result.err
        assert not (tmp_path / "out" / "model.onnx").exists()
        return result.err

    return train


def test_a_full_disk_is_reported_before_training(refusal, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "Free some space" in refusal()


def test_without_torch_it_says_how_to_get_it(refusal, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "torch" else find(name))
    assert "without --no-train" in refusal()


def test_wrong_options_are_refused(refusal):
    assert "yolov5s-ghost" in refusal("--recipe", "yolov99")
    assert "minutes" in refusal("--minutes", "0")
    assert "cannot start yolov3" in refusal("--recipe", "yolov3-tiny-mobile", "--start", "fruit")
