"""The Linux libraries that Qt loads, and a font with Chinese in it."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

INSTALL = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}
# The package that holds each, for the managers in the order above.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}
FONT_TOOL = ("fontconfig", "fontconfig", "fontconfig")
CHINESE_FONT = ("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_for_qt() -> None:
    missing = [names for library, names in LIBRARIES.items() if not loads(library)]
    if not shutil.which("fc-list"):
        missing += [FONT_TOOL, CHINESE_FONT]
    elif not subprocess.run(["fc-list", ":lang=zh", "family"], capture_output=True).stdout:
        missing.append(CHINESE_FONT)
    if missing:
        install({manager: sorted({names[i] for names in missing}) for i, manager in enumerate(INSTALL)})


def install(packages: "dict[str, list[str]]") -> bool:
    """Install where that needs no password; otherwise print the command. Returns whether it was done."""
    manager = next((name for name in packages if shutil.which(name)), None)
    if manager is None:
        print("Install your system's equivalents of:", *packages["apt-get"], file=sys.stderr)
        return False
    steps = [["apt-get", "update"]] if manager == "apt-get" else []
    steps.append(INSTALL[manager] + packages[manager])
    prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not prefix or (
        shutil.which("sudo") and not subprocess.call([*prefix, "true"], stderr=subprocess.DEVNULL)
    ):
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        codes = [subprocess.call(prefix + step, stdout=sys.stderr, env=environment) for step in steps]
        if codes[-1] == 0:
            return True
    command = " && ".join(shlex.join(prefix[:1] + step) for step in steps)
    print(f"PickDesk needs some system packages. Install them with:\n\n    {command}\n", file=sys.stderr)
    return False
