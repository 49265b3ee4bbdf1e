"""Weights on disk, always as safetensors: a pickle could run code."""

import pkgutil
from pathlib import Path

import safetensors
import safetensors.torch
from torch import Tensor

from app.models.errors import InputError
from app.models.files import write_bytes
from app.models.learning.nets.base import DetectorNet
from app.models.learning.recipes.catalogue import recipe_named
from app.models.learning.spec import NetSpec
from app.models.perception.detector_info import model_file, weights_file
from app.models.text import tr


def net_class(recipe: str) -> type[DetectorNet]:
    found: type[DetectorNet] = pkgutil.resolve_name(f"app.models.learning.recipes.{recipe_named(recipe).net}")
    return found


def save_net(path: Path, net: DetectorNet) -> None:
    """Filters are kept in half precision, which is ample to train on from."""
    tensors = {name: value.half() if value.ndim > 1 else value for name, value in net.state_dict().items()}
    write_tensors(path, tensors, {"spec": net.spec.model_dump_json()})


def load_net(model: str | Path) -> DetectorNet:
    """The trainable net that lies beside a model's ONNX file."""
    path = weights_file(model_file(model))
    try:
        tensors, notes = read_tensors(path)
        spec = NetSpec.model_validate_json(notes["spec"])
        net = net_class(spec.recipe)(spec)
        net.load_state_dict(tensors)
    except (FileNotFoundError, KeyError, RuntimeError, ValueError, safetensors.SafetensorError):
        raise InputError(
            tr("{file}: these weights are missing or damaged. Start from another model.", file=path)
        ) from None
    return net


def write_tensors(path: Path, tensors: dict[str, Tensor], notes: dict[str, str]) -> None:
    packed = {name: value.detach().cpu().contiguous() for name, value in tensors.items()}
    write_bytes(path, safetensors.torch.save(packed, notes))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    with safetensors.safe_open(path, "pt") as file:
        return {name: file.get_tensor(name) for name in file.keys()}, file.metadata() or {}  # noqa: SIM118
