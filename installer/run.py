#!/usr/bin/env python3
"""Set PickDesk up in `.venv` if need be, then start it.

    python3 installer/run.py [ARGUMENTS]         open the console, or run a `pickdesk` command
    python3 installer/run.py --test [ARGUMENTS]  run the tests; arguments go to pytest
    --no-train                                   leave torch out, now and on later runs
    --with-train                                 add torch after all

It needs only Python's standard library.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "pickdesk-installed.json"
OWN_FLAGS = ("--test", "--no-train", "--with-train")
# It scores the trackers. Its requirements would bring in a second OpenCV, with a second Qt.
TRACKEVAL = "trackeval==1.3.0"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Its output goes to standard error, because standard output belongs to `pickdesk --json`."""
    return subprocess.run(list(map(str, command)), cwd=ROOT, stdout=sys.stderr).returncode == 0


def wanted_extras(flags: "set[str]", installed: "list[str]") -> "list[str]":
    extras = {"arm", *installed}
    if "--with-train" in flags or not (installed or "--no-train" in flags):
        extras.add("train")
    if "--test" in flags:
        extras.add("dev")
    return sorted(extras)


def make_environment() -> None:
    create = (sys.executable, "-m", "venv", "--clear", VENV)
    # Debian and Ubuntu ship Python without the part that makes environments.
    package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
    if not succeeds(*create) and not (system_packages.install({"apt-get": [package]}) and succeeds(*create)):
        sys.exit(f"Could not make {VENV}. Mend the cause above, then run this again.")


def install(flags: "set[str]") -> None:
    before = json.loads(STAMP.read_text()) if STAMP.exists() else {"extras": []}
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    now = {"root": str(ROOT), "project": project, "extras": wanted_extras(flags, before["extras"])}
    if now == before:
        return
    # An environment holds its own path, so a moved checkout needs a new one.
    if before.get("root", str(ROOT)) != str(ROOT) or not any(PROGRAMS.glob("pip*")):
        make_environment()
    say(f"Installing PickDesk in {VENV}. The first time, this takes a few minutes.")
    steps = [("-e", f".[{','.join(now['extras'])}]")]
    if "dev" in now["extras"]:
        steps.append(("--no-deps", TRACKEVAL))
    if not all(succeeds(PROGRAMS / "python", "-m", "pip", "install", *step) for step in steps):
        sys.exit("The installation failed. Check the network and the free disk space, then run this again.")
    STAMP.write_text(json.dumps(now))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - it runs before anything has checked the version
        sys.exit("PickDesk needs Python 3.11 or newer; the AUBO arm's SDK needs exactly 3.11.")
    flags = {word for word in sys.argv[1:] if word in OWN_FLAGS}
    arguments = [word for word in sys.argv[1:] if word not in OWN_FLAGS]
    install(flags)
    if sys.platform == "linux":
        system_packages.install_for_qt()
    if "--test" in flags:
        os.chdir(ROOT)
        command = [str(PROGRAMS / "python"), "-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments]
    else:
        command = [str(PROGRAMS / "pickdesk"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(command[0], command)  # Signals then reach the console itself, which stops the arm.


if __name__ == "__main__":
    main()
