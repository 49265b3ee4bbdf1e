"""Runs ONNX files on OpenVINO, without its usage telemetry."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import read_bytes
from app.models.text import tr

MAX_MODEL_MB = 500
_CACHED_FILES = 40
_warming = threading.Lock()


def silence_telemetry() -> None:
    """Call before importing OpenVINO, NNCF or ONNX Runtime, each of which reports its use by default."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # A None here makes the import fail, which OpenVINO and NNCF both allow for. The model converter
    # is not needed, and is most of OpenVINO's import time.
    for name in ("openvino_telemetry", "openvino.tools.ovc"):
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


class OnnxModel:
    """A net with one input, (B, 3, H, W). Any thread may run it.

    One call uses `threads` cores, by default all. With `parallel`, calls from several threads run side
    by side on a core each, which gets through a batch sooner.
    """

    def __init__(self, path: Path, *, threads: int | None = None, parallel: bool = False) -> None:
        silence_telemetry()
        import openvino

        # OpenVINO builds its tables of NumPy types on first use. Two threads doing so at once deadlock.
        with _warming:
            openvino.Type.u8.to_dtype()
            openvino.Tensor(np.zeros(1, np.uint8), shared_memory=True)
        self.path = path
        self._core = openvino.Core()
        try:
            # From memory, so that a file cannot name other files to read as its weights.
            self._graph = self._core.read_model(read_bytes(path, MAX_MODEL_MB))
            (shape,) = (port.partial_shape for port in self._graph.inputs)
            _, _, height, width = shape
        except (RuntimeError, ValueError, openvino.frontend.GeneralFailure) as error:
            raise self.unusable() from error
        self.fixed_size = (
            (width.get_length(), height.get_length()) if width.is_static and height.is_static else None
        )
        """Width and height, if it takes only one size."""
        notes = dict(self._graph.rt_info.items()).get("framework", {})
        self.notes: dict[str, str] = {key: value.astype(str) for key, value in notes.items()}
        """The file's metadata."""
        self._settings: dict[str, object] = {
            "INFERENCE_PRECISION_HINT": "f32",  # bfloat16 would round a box's place to 4 px.
            "ENABLE_CPU_PINNING": False,
            "CACHE_DIR": str(_cache_folder()),
            "NUM_STREAMS": str(usable_cores()) if parallel else "1",
            "INFERENCE_NUM_THREADS": usable_cores() if parallel else threads or 0,
        }
        self._first_shape: tuple[int, ...] = ()
        self._compiled: dict[tuple[int, ...], Any] = {}
        self._compiling = threading.Lock()
        # Not a threading.local: freeing a request as its QThread ends crashes the interpreter.
        self._requests: dict[int, dict[tuple[int, ...], Any]] = {}

    def run(self, images: Array) -> Sequence[Array]:
        """Outputs for uint8 images (B, H, W, 3). They are valid until this thread's next call.

        Compiling takes as long as a hundred calls. So the net is compiled for the first shape it sees,
        which is a camera's only one, and once more, a little slower to run, for all other shapes.
        """
        requests = self._requests.setdefault(threading.get_ident(), {})
        self._first_shape = self._first_shape or images.shape
        any_shape = (-1, *(self.fixed_size or (-1, -1))[::-1], 3)
        shape = images.shape if images.shape == self._first_shape else any_shape
        if shape not in requests:
            requests[shape] = self._compile(shape).create_infer_request()
        return requests[shape].infer(images, share_inputs=True, share_outputs=True).to_tuple()  # type: ignore[no-any-return]

    def take_unit_rgb(self) -> None:
        """Say that the net wants RGB from 0 to 1, rather than pixels as they come. Call before `run`."""
        from openvino import Layout
        from openvino.preprocess import PrePostProcessor

        steps = PrePostProcessor(self._graph)
        steps.input().tensor().set_layout(Layout("NCHW"))
        steps.input().preprocess().reverse_channels().scale(255.0)
        self._graph = steps.build()

    def unusable(self) -> InputError:
        return InputError(
            tr(
                "{file}: this is not a model that PickDesk can run. Choose an .onnx detector.",
                file=self.path,
            )
        )

    def _compile(self, shape: tuple[int, ...]) -> Any:
        from openvino import Layout, Type
        from openvino.preprocess import PrePostProcessor

        with self._compiling:
            if shape not in self._compiled:
                graph = self._graph.clone()
                try:
                    graph.reshape([shape[0], shape[3], shape[1], shape[2]])
                    steps = PrePostProcessor(graph)
                    steps.input().tensor().set_element_type(Type.u8).set_layout(Layout("NHWC"))
                    steps.input().model().set_layout(Layout("NCHW"))
                    self._compiled[shape] = self._core.compile_model(steps.build(), "CPU", self._settings)
                except RuntimeError as error:
                    raise self.unusable() from error
            return self._compiled[shape]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cache_folder() -> Path:
    """Where compiled nets are kept for the next start. The oldest are cleared out."""
    folder = platformdirs.user_cache_path("PickDesk", False) / "compiled"
    with suppress(OSError):  # Another process may be clearing it too.
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-_CACHED_FILES]:
            old.unlink()
    return folder
