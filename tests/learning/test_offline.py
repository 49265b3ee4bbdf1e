"""The commands from end to end, in a new process that may open no connection."""

import json
import os
import subprocess
import sys

from tests.learning.toy_orchard import photograph

WATCHED = """
import json, socket, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        with open("attempts.txt", "a") as log:
            print(event, arguments, file=log)
        raise OSError("no network")

sys.addaudithook(refuse)
from app.cli.main import run

for command in json.loads(sys.argv[1]):
    assert run(command) == 0
try:
    socket.create_connection(("127.0.0.1", 9))  # Shows that an attempt would be noticed.
except OSError:
    pass
"""


def test_train_eval_and_detect_work_and_try_no_connection(tmp_path, pytestconfig):
    photograph(tmp_path / "果园 data", 8)
    commands = [
        ["train", "果园 data", "--out", "模型", "--steps", "12", "--learning-rate", "0.005", "--json"],
        ["eval", "果园 data", "--model", "模型", "--split", "val", "--report", "report.html", "--json"],
        ["detect", "果园 data/images/0.jpg", "--model", "模型/model.onnx", "--conf", "0.05", "--json"],
    ]
    # Telemetry stays quiet where it finds CI or an earlier opt-out, so this is a new user's computer.
    kept = {
        name: value for name, value in os.environ.items() if name in ("PATH", "SYSTEMROOT", "OMP_NUM_THREADS")
    }
    fresh = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "PYTHONPATH": str(pytestconfig.rootpath)}
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, json.dumps(commands)],
        cwd=tmp_path,
        env=kept | fresh,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    (attempt,) = (tmp_path / "attempts.txt").read_text().splitlines()
    assert "127.0.0.1" in attempt
    trained, scored, detected = map(json.loads, done.stdout.splitlines())
    assert (tmp_path / trained["model"]).is_file()
    assert scored["map50"] == trained["map50"] > 0.3
    assert {"map50_95", "precision", "recall", "f1"} <= scored.keys()
    assert detected["objects"][0]["label"] in ("plum", "lemon")
    assert "plum" in (tmp_path / "report.html").read_text("utf-8")
