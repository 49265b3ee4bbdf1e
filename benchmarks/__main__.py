"""`python -m benchmarks` times every page action and command; add names to run only those.

A module that sets `LONG = True` (accuracy comparisons, training, soaks) runs only when it is named.
Each runs in its own process, on a scratch workspace.
"""

import ast
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def catalogue() -> dict[str, tuple[str, bool]]:
    """Each benchmark's summary, and whether it is long."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        source = path.read_text("utf-8")
        if "\ndef main(" in source:
            summary = (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
            found[path.stem] = (summary, "\nLONG = True" in source)
    return found


def run(name: str) -> int:
    with tempfile.TemporaryDirectory() as workspace:
        usual = {"QT_QPA_PLATFORM": "offscreen", "OPENBLAS_NUM_THREADS": "1"}  # As `pickdesk` sets it.
        environment = {**usual, **os.environ, "PICKDESK_WORKSPACE": workspace}
        script = f"from benchmarks.{name} import main; main()"
        return subprocess.run([sys.executable, "-c", script], env=environment).returncode


if __name__ == "__main__":
    known = catalogue()
    names = sys.argv[1:] or [name for name, (_, long) in known.items() if not long]
    if not set(names) <= set(known):
        sys.exit("\n".join(f"{name:<20} {'(long) ' * long}{text}" for name, (text, long) in known.items()))
    failed = []
    for name in names:
        print(f"\n== {name}: {known[name][0]}", flush=True)
        if run(name):
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
