#!/usr/bin/env bash
# Installs a wheel, an sdist or a git address into a clean environment, and solves a board there.
# Further arguments go to pip too, as in: check_install.sh dist/*.whl 'numpy==1.26.*'
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"${PYTHON:-python3}" -m venv "$folder"
"$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
cd "$folder"
bin/wordwalk solve ca/rt --rules boggle --html page.html | grep '^cart'
grep -q 'ww-route' page.html
test "$(bin/wordwalk count KAKT/XEAS/YRWU/ZBQP BREAK)" = 3
