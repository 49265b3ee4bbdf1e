#!/bin/sh
# Adds the bundle in this folder to the desktop's menu, for this user. Run it again if the folder moves.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
    cat "$here/pickdesk.desktop"
    printf 'Exec="%s/pickdesk"\nIcon=%s/pickdesk.svg\n' "$here" "$here"
} >"$menu/pickdesk.desktop"
echo "Added PickDesk to $menu."
