# PyInstaller's recipe, run by bundle.py. The Windows branch is untested.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

import app

source = Path(app.__file__).parent
# Commands, pages and child processes are imported by name, where PyInstaller cannot see it.
modules = [".".join(path.relative_to(source.parent).with_suffix("").parts) for path in source.rglob("*.py")]
modules = [name.removesuffix(".__init__") for name in modules if not name.endswith("__main__")]
# OpenVINO loads its plug-ins by name too. Only the CPU's, and the readers of ONNX and of its cache, are used.
unused = ("gpu", "npu", "paddle", "pytorch", "tensorflow", "jax")
openvino = collect_dynamic_libs("openvino", search_patterns=["*.so*", "*.dll"])

analysis = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    hiddenimports=modules,
    binaries=[entry for entry in openvino if not any(word in Path(entry[0]).name for word in unused)],
    datas=[
        *collect_data_files("app.resources", excludes=["**/*.safetensors", "**/*.ts"]),
        (str(source / "models/store/migrations"), "app/models/store/migrations"),  # Alembic reads source files.
        *copy_metadata("pickdesk"),
        *copy_metadata("openvino"),
    ],
    excludes=["pyaubo_sdk", "pyzed", "torch", "tkinter", "openvino_telemetry"],
)
scripts = PYZ(analysis.pure), analysis.scripts
if sys.platform == "win32":
    from PySide6.QtGui import QImageReader

    icon = str(Path(workpath) / "pickdesk.ico")
    QImageReader(str(source / "resources/icons/pickdesk.svg")).read().scaled(256, 256).save(icon)
    programs = [
        EXE(*scripts, name="PickDesk", exclude_binaries=True, console=False, icon=icon),
        EXE(*scripts, name="pickdesk-cli", exclude_binaries=True, icon=icon),
    ]
else:
    programs = [EXE(*scripts, name="pickdesk", exclude_binaries=True)]
COLLECT(*programs, analysis.binaries, analysis.datas, name="pickdesk")
