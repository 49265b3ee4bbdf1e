import importlib
from pathlib import Path

import pytest


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "installer")
    return importlib.import_module("run")


@pytest.mark.parametrize(
    ("flags", "installed", "extras"),
    [
        (set(), [], ["arm", "train"]),
        ({"--no-train"}, [], ["arm"]),
        (set(), ["arm"], ["arm"]),
        ({"--with-train"}, ["arm"], ["arm", "train"]),
        ({"--test"}, ["arm", "train"], ["arm", "dev", "train"]),
    ],
)
def test_a_field_laptop_stays_without_torch(script, flags, installed, extras):
    assert script.wanted_extras(flags, installed) == extras


def test_without_the_right_to_install_it_prints_the_command(script, monkeypatch, capsys):
    packages = script.system_packages
    monkeypatch.setattr(packages.os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(packages.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(packages, "loads", lambda library: "cursor" not in library)
    packages.install_for_qt()
    assert (
        "sudo apt-get update && sudo apt-get install -y --no-install-recommends "
        "fontconfig fonts-noto-cjk libxcb-cursor0"
    ) in capsys.readouterr().err
