"""The recipe `reid`: DeepSORT's appearance net, learnt from labelled tracks."""

import tempfile
import timeit
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.resnet import BasicBlock

from app.models.errors import InputError
from app.models.learning.data.looks import Looks, gather_looks
from app.models.learning.export import quantise, to_onnx, write_onnx
from app.models.learning.loop import Trainer
from app.models.learning.recipes.catalogue import recipe_named
from app.models.learning.run import CHECKING, EXPORTING, PRETRAINED, SCRATCH, Job, Progress, Tell
from app.models.learning.session import finishing, run_session
from app.models.perception.appearance import GATE_NOTE, RANK_NOTE, SIDE_PX, WIDTH, Appearance
from app.models.perception.detector_info import MODEL_FILE
from app.models.text import tr

_TEMPERATURE = 0.1
_CALIBRATION_BATCHES = 2


class Batch(NamedTuple):
    images: Tensor
    fruit: Tensor


class AppearanceNet(nn.Module):
    """The paper's: 64 x 64 in, two basic blocks at each of four widths, and a unit vector of 256 out."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(3, 64, 3, padding=1, bias=False), nn.BatchNorm2d(64), nn.ReLU(), nn.MaxPool2d(3, 2, 1)
        )
        stages = [nn.Sequential(BasicBlock(64, 64), BasicBlock(64, 64))]
        for width in 128, 256, 512:
            shortcut = nn.Sequential(nn.Conv2d(width // 2, width, 1, 2, bias=False), nn.BatchNorm2d(width))
            stages.append(nn.Sequential(BasicBlock(width // 2, width, 2, shortcut), BasicBlock(width, width)))
        self.backbone = nn.Sequential(*stages)
        self.dense = nn.Sequential(nn.Linear(512, WIDTH, bias=False), nn.BatchNorm1d(WIDTH))

    def forward(self, images: Tensor) -> Tensor:
        return functional.normalize(self.dense(self.backbone(self.stem((images - 114) / 58)).mean((2, 3))))

    def loss(self, vectors: Tensor, batch: Batch) -> dict[str, Tensor]:
        """Each look should be nearer to the others of its fruit than to those of its neighbours."""
        itself = torch.eye(len(vectors), dtype=torch.bool, device=vectors.device)
        chances = (vectors @ vectors.T / _TEMPERATURE).masked_fill(itself, -1e4).log_softmax(1)
        return {"identity": -chances[(batch.fruit[:, None] == batch.fruit) & ~itself].mean()}

    @torch.no_grad()
    def load_pretrained(self) -> None:
        """Past its first layer this is ResNet-18, whose 7 x 7 RGB filters are shrunk to fit."""
        import timm

        source = timm.create_model("resnet18.a1_in1k", pretrained=True).state_dict()
        for name, value in self.backbone.state_dict().items():
            value.copy_(source[f"layer{int(name[0]) + 1}{name[1:]}"])
        for name, value in self.stem[1].state_dict().items():
            value.copy_(source[f"bn1.{name}"])
        pool = torch.tensor([0, 0, 0, 1, 2, 2, 2])
        shrink = functional.one_hot(pool).float()
        self.stem[0].get_parameter("weight").copy_(shrink.T @ source["conv1.weight"].flip(1) @ shrink)


def train_appearance(job: Job, tell: Tell) -> Path:
    options = job.options
    if options.start not in (None, SCRATCH, PRETRAINED):
        raise InputError(tr("The recipe reid starts from scratch or pretrained, not from a model."))
    tell(Progress(CHECKING))
    taught, held_out = gather_looks(
        job.dataset, job.extra, lambda text: tell(Progress(CHECKING, warning=text))
    )
    torch.manual_seed(options.seed)
    net = AppearanceNet()
    if options.start == PRETRAINED:
        try:
            net.load_pretrained()
        except (OSError, RuntimeError) as error:
            raise InputError(
                tr("The pretrained backbone could not be fetched. Connect to the network.")
            ) from error

    def batch_at(step: int) -> Batch:
        cuts, fruit = taught.draw(np.random.default_rng([options.seed, step]))
        return Batch(torch.from_numpy(cuts).permute(0, 3, 1, 2), torch.from_numpy(fruit))

    trainer = Trainer(net, batch_at, options.learning_rate or recipe_named(options.recipe).learning_rate)
    blank = torch.zeros(1, 3, SIDE_PX, SIDE_PX)
    look_s = min(timeit.repeat(lambda: trainer.predict(blank), number=1, repeat=3))
    run_session(job, trainer, tell, 10 + look_s * (1000 + held_out.count / 4), lambda: None)
    tell(Progress(EXPORTING, 1, step=trainer.step))
    with finishing(job) as folder:
        _write(trainer.average.cpu(), taught, held_out, folder / MODEL_FILE)
    return job.folder / MODEL_FILE


def _write(net: AppearanceNet, taught: Looks, held_out: Looks, path: Path) -> None:
    """In int8, with the gate and the score that the int8 net has on the held-out tracks."""
    rng = np.random.default_rng(0)
    samples = [cut[None] for _ in range(_CALIBRATION_BATCHES) for cut in taught.draw(rng)[0]]
    graph = quantise(to_onnx(net, SIDE_PX), samples)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        write_onnx(Path(scratch, MODEL_FILE), graph, {GATE_NOTE: "1"})
        rank1, gate = held_out.score(Appearance(Path(scratch)).describe_cuts)
    write_onnx(path, graph, {GATE_NOTE: f"{gate:.4f}", RANK_NOTE: f"{rank1:.4f}"})
