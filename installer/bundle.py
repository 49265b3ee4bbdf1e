#!/usr/bin/env python3
"""Build the desktop bundle in `dist/pickdesk`, for the system that this runs on.

It is built in an environment of its own, so that neither torch nor a vendor's SDK can get into it.
"""

import shutil
import sys

from run import PROGRAMS, ROOT, say, succeeds

WORK = ROOT / "build" / "bundle"
PYTHON = WORK / "venv" / PROGRAMS.name / "python"
BUNDLE = ROOT / "dist" / "pickdesk"


def main() -> None:
    spec = ROOT / "installer" / "pickdesk.spec"
    steps = (
        (sys.executable, "-m", "venv", WORK / "venv"),
        (PYTHON, "-m", "pip", "install", "pyinstaller>=6.10", ROOT),
        (
            PYTHON,
            "-I",
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--workpath",
            WORK,
            "--distpath",
            BUNDLE.parent,
            spec,
        ),
    )
    if not all(succeeds(*step) for step in steps):
        sys.exit("The bundle could not be built. Mend the cause above, then run this again.")
    if sys.platform == "linux":
        for name in (
            "installer/pickdesk.desktop",
            "installer/add-to-menu.sh",
            "resources/icons/pickdesk.svg",
        ):
            shutil.copy(ROOT / name, BUNDLE)
    say(f"Built {BUNDLE}.")


if __name__ == "__main__":
    main()
