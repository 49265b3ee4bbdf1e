"""The `pickdesk` entry point: global options, the table of commands and exit codes."""

import multiprocessing
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import App, CycloptsError, Parameter

from app.cli.output import warn
from app.models.errors import PickDeskError

# Each is `app/cli/<name>.py` with a function of the same name, imported only when it is run.
COMMANDS = {
    "detect": "Find fruit or buds in images, folders and videos.",
    "track": "Follow fruit through a video or a MOT detections file.",
    "rest": "Predict where a swinging fruit will come to rest.",
    "pick": "Run a picking trial on the simulated rig.",
    "convert": "Convert labels from one format to another.",
    "train": "Train a model on a labelled data set.",
    "eval": "Score a model on a labelled data set.",
    "light": "Find the lamp colour that best sets fruit apart from leaves.",
    "calibrate": "Solve a hand-eye calibration from pose pairs or board images.",
    "render": "Write a labelled data set from the simulator.",
    "emulate": "Run the AUBO controller emulator on loopback.",
    "doctor": "Say what is installed, what is missing and how to mend it.",
    "backup": "Write the whole workspace to one file.",
    "restore": "Bring a workspace back from a backup.",
}
REFUSED = 2
INTERRUPTED = 130


def build_app() -> App:
    app = App(
        name="pickdesk",
        help="A desktop console for fruit-picking robots. With no command, it opens the window.",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        exit_on_error=False,
        print_error=False,
    )
    for name, summary in COMMANDS.items():
        app.command(f"app.cli.{name}:{name}", name=name, help=summary)

    @app.default
    def window() -> None:
        from app.cli.window import window

        window()

    @app.meta.default
    def launch(
        *tokens: Annotated[str, Parameter(show=False, allow_leading_hyphen=True)],
        workspace: Annotated[
            Path | None, Parameter(help="The folder that holds your data.", env_var="PICKDESK_WORKSPACE")
        ] = None,
    ) -> None:
        if workspace is not None:
            os.environ["PICKDESK_WORKSPACE"] = str(workspace)  # Child processes need it too.
        app(tokens)

    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    # Our matrices are small. OpenBLAS's threads would only spin, on the cores that the detector needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        build_app().meta(arguments)
    except (PickDeskError, CycloptsError, OSError) as error:
        warn(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def main() -> None:
    multiprocessing.freeze_support()  # In the bundle, a child process starts here too.
    sys.exit(run(sys.argv[1:]))
