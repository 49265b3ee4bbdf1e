"""The one training loop: AdamW, mixed precision, a running average of the weights, and checkpoints."""

import copy
import json
import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from app.models.errors import PickDeskError
from app.models.learning.nets.cpu import avoid_slow_kernels, has_bfloat16, keep_freed_memory
from app.models.learning.weights import read_tensors, write_tensors
from app.models.text import tr

Net = TypeVar("Net", bound=nn.Module)
_WARM_UP_STEPS = 30
_DECAY_SHARE = 0.6
_BACKBONE_RATE = 0.25
_MOST_BAD_STEPS = 10
_MOST_LOSS_GROWTH = 100


class DivergedError(PickDeskError):
    """Too many steps in a row had no usable loss."""


@dataclass(frozen=True)
class Budget:
    """A run ends after `steps`, if given, or else after `seconds` in the loop."""

    seconds: float = math.inf
    steps: int | None = None


class Step(NamedTuple):
    number: int
    share: float
    """How much of the budget is spent, from 0 to 1."""
    seconds: float
    losses: dict[str, float]


class Trainer(Generic[Net]):
    """Trains any net whose `loss(net(batch.images), batch)` gives named terms.

    `batch_at(step)` returns a NamedTuple of tensors, and is called ahead of time on other threads.
    Parameters below an attribute named `backbone` learn more slowly, to keep what they were pretrained on.
    """

    def __init__(self, net: Net, batch_at: Callable[[int], Any], learning_rate: float) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._on_cuda = self.device.type == "cuda"
        self.average: Net = copy.deepcopy(net).to(self.device).eval()
        """The running average of the weights: the net to score and to keep."""
        self._net: Any = net.to(self.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        self._batch_at, self._learning_rate = batch_at, learning_rate
        self._half = torch.float16 if self._on_cuda else torch.bfloat16
        self._mixed = self._on_cuda or has_bfloat16()
        self._scaler = torch.GradScaler(self.device.type, enabled=self._on_cuda)
        if not self._on_cuda:
            keep_freed_memory()
            avoid_slow_kernels(net)
        self._learned = {name: value for name, value in net.named_parameters() if value.requires_grad}
        self._optimiser = torch.optim.AdamW(self._groups(), betas=(0.9, 0.99), fused=True)
        self._averaged, self._live = (
            [value for value in each.state_dict().values() if value.is_floating_point()]
            for each in (self.average, net)
        )
        self._norms = [layer for layer in net.modules() if isinstance(layer, nn.BatchNorm2d)]
        self._bad_steps, self._most_loss = 0, math.inf
        self.step, self.seconds = 0, 0.0

    def run(self, budget: Budget) -> Iterator[Step]:
        """Yields after each step. Time that the caller then takes counts against the budget."""
        began_s = time.monotonic() - self.seconds
        workers = min(8, os.cpu_count() or 1) if self._on_cuda else 1
        with ThreadPoolExecutor(workers) as pool:
            futures = (pool.submit(self._batch_at, step) for step in count(self.step))
            ahead = deque(next(futures) for _ in range(workers))
            while (share := self._share(budget)) < 1:
                batch = ahead.popleft().result()
                ahead.append(next(futures))
                losses = self._learn(type(batch)(*(part.to(self.device) for part in batch)), share)
                self.step, self.seconds = self.step + 1, time.monotonic() - began_s
                if losses:
                    yield Step(self.step, min(1, self._share(budget)), self.seconds, losses)

    @torch.no_grad()
    def predict(self, images: Tensor) -> Any:
        """The averaged net's raw outputs."""
        return self._forward(self.average, images.to(self.device))

    def save(self, path: Path, identity: str) -> None:
        tensors = {f"net/{name}": value for name, value in self._net.state_dict().items()}
        tensors |= {f"average/{name}": value for name, value in self.average.state_dict().items()}
        for name, parameter in self._learned.items():
            tensors |= {
                f"adam/{name}/{key}": value for key, value in self._optimiser.state[parameter].items()
            }
        write_tensors(
            path, tensors, {"progress": json.dumps([self.step, self.seconds]), "identity": identity}
        )

    def resume(self, path: Path, identity: str) -> bool:
        """Carry on from a checkpoint, if it was saved under the same `identity`."""
        tensors, notes = read_tensors(path)
        if notes["identity"] != identity:
            return False
        self._net.load_state_dict(_below("net/", tensors))
        self.average.load_state_dict(_below("average/", tensors))
        for name, parameter in self._learned.items():
            self._optimiser.state[parameter] = {
                key: value.to(self.device) if key == "step" else torch.empty_like(parameter).copy_(value)
                for key, value in _below(f"adam/{name}/", tensors).items()
            }
        self.step, self.seconds = json.loads(notes["progress"])
        return True

    def _forward(self, net: nn.Module, images: Tensor) -> Any:
        with torch.autocast(self.device.type, self._half, enabled=self._mixed):
            outputs = net(images.to(self._half if self._mixed else torch.float32))
        return outputs.float() if isinstance(outputs, Tensor) else [output.float() for output in outputs]

    def _share(self, budget: Budget) -> float:
        return self.step / budget.steps if budget.steps else self.seconds / budget.seconds

    def _groups(self) -> list[dict[str, Any]]:
        groups: dict[tuple[bool, bool], list[Tensor]] = {}
        for name, parameter in self._learned.items():
            groups.setdefault((name.startswith("backbone."), parameter.ndim > 1), []).append(parameter)
        return [
            {"params": members, "pace": _BACKBONE_RATE if slow else 1, "weight_decay": 0.05 if decays else 0}
            for (slow, decays), members in groups.items()
        ]

    def _learn(self, batch: Any, share: float) -> dict[str, float]:
        """One step. A batch whose loss is wild or not a number is passed over, and gives no losses."""
        rate = self._learning_rate * min((self.step + 1) / _WARM_UP_STEPS, 1, (1.01 - share) / _DECAY_SHARE)
        for group in self._optimiser.param_groups:
            group["lr"] = rate * group["pace"]
        for norm in self._norms:  # Quick at first, or a short run would end on their initial statistics.
            norm.momentum = max(0.1, 10 / (self.step + 10))
        terms = self._net.loss(self._forward(self._net, batch.images), batch)
        loss = torch.stack(list(terms.values())).sum()
        if not loss.item() < self._most_loss:
            return self._pass_over()
        self._optimiser.zero_grad()
        self._scaler.scale(loss).backward()  # type: ignore[no-untyped-call]
        self._scaler.unscale_(self._optimiser)
        steepness = nn.utils.clip_grad_norm_(self._learned.values(), 10, foreach=True)
        if not self._on_cuda and not steepness.isfinite():  # On CUDA the scaler sees to this.
            return self._pass_over()
        self._scaler.step(self._optimiser)
        self._scaler.update()
        self._bad_steps = 0
        if self._most_loss == math.inf:
            self._most_loss = _MOST_LOSS_GROWTH * max(1, loss.item())
        # The average looks back over about the last tenth of the run so far.
        torch._foreach_lerp_(self._averaged, self._live, max(10 / (self.step + 10), 1 / 1500))
        return {name: term.item() for name, term in terms.items()}

    def _pass_over(self) -> dict[str, float]:
        self._bad_steps += 1
        if self._bad_steps >= _MOST_BAD_STEPS:
            raise DivergedError(tr("Training diverged: the loss ran away. Try a lower learning rate."))
        for live, averaged in zip(self._net.buffers(), self.average.buffers(), strict=True):
            live.copy_(averaged)  # The batch has been through the batch norms' statistics.
        return {}


def _below(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}
