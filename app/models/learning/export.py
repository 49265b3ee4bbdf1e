"""From a torch net to an ONNX file, in full precision or int8."""

import io
import logging
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from app.models.arrays import Array
from app.models.files import write_bytes
from app.models.learning.nets.base import DetectorNet
from app.models.perception.runtime import silence_telemetry

_INPUT = "images"
_WEIGHTED = ("Conv", "ConvTranspose", "Gemm")


class Decoding(nn.Module):
    """A detector as it is exported: pictures in, decoded candidates out."""

    def __init__(self, net: DetectorNet) -> None:
        super().__init__()
        self.net = net

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.net.decode(self.net(images)))


def to_onnx(net: nn.Module, side_px: int = 64) -> onnx.ModelProto:
    """The graph takes (B, 3, H, W) of any size that the net does; `side_px` is one such."""
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but takes a tenth of the time of its successor.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            net.cpu().eval(),
            (torch.zeros(1, 3, side_px, side_px),),
            file,  # type: ignore[arg-type]
            input_names=[_INPUT],
            dynamic_axes={_INPUT: {0: "batch", 2: "height", 3: "width"}},
            opset_version=17,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def quantise(graph: onnx.ModelProto, samples: Sequence[Array]) -> onnx.ModelProto:
    """An int8 graph, with its ranges measured on uint8 `samples` (B, H, W, 3)."""
    silence_telemetry()
    logging.getLogger("torch.utils.cpp_extension").setLevel(logging.ERROR)  # It would ask for CUDA.
    import nncf

    nncf.set_log_level(logging.ERROR)
    inputs = nncf.Dataset(samples, lambda images: {_INPUT: images.transpose(0, 3, 1, 2).astype("float32")})
    # Its progress bars go to standard output, which belongs to a command's results.
    with redirect_stdout(io.StringIO()):
        quantised: onnx.ModelProto = nncf.quantize(
            graph,
            inputs,
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.Scope(names=_decoding_nodes(graph), validate=False),
        )
    _make_activations_unsigned(quantised)
    return quantised


def write_onnx(path: Path, graph: onnx.ModelProto, notes: dict[str, str]) -> None:
    """`notes` come back as `OnnxModel.notes`."""
    onnx.helper.set_model_props(graph, notes)
    write_bytes(path, graph.SerializeToString())


def _make_activations_unsigned(graph: onnx.ModelProto) -> None:
    """The same arithmetic, 128 higher. OpenVINO miscomputes what follows a join of signed activations."""
    constants = {tensor.name: tensor for tensor in graph.graph.initializer}
    for node in graph.graph.node:
        if node.op_type == "QuantizeLinear" and node.input[0] not in constants:
            zero = constants[node.input[2]]
            if zero.data_type == onnx.TensorProto.INT8:
                raised = onnx.numpy_helper.to_array(zero).astype(int) + 128
                zero.CopyFrom(onnx.numpy_helper.from_array(raised.astype(np.uint8), zero.name))
    del graph.graph.value_info[:]  # It still names the old types.


def _decoding_nodes(graph: onnx.ModelProto) -> list[str]:
    """Nodes that lead to no weights. They handle pixel positions, for which 256 levels are too few."""
    needed: set[str] = set()
    names = []
    for node in reversed(graph.graph.node):
        if node.op_type in _WEIGHTED or needed.intersection(node.output):
            needed.update(node.input)
        else:
            names.append(node.name)
    return names
