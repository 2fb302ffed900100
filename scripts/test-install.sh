#!/usr/bin/env bash
# Installs a built wheel, and then the last commit through git, and plans a trip with each.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
folder="$(mktemp -d)"
trap 'rm -rf "$folder"' EXIT
cd "$folder"

"${PYTHON:-python3}" -m venv venv
pip() { venv/bin/python -m pip --quiet --disable-pip-version-check "$@"; }
plan() {
  PLANNER_HOME="$folder/$1" venv/bin/planner travel --offline --model none --quiet \
    "Two days in Helsinki for two, museums and architecture, 300 euros" --output "$1.html" >"$1.txt"
  grep --quiet "Helsinki Cathedral" "$1.txt"
  echo "Planned the Helsinki trip after installing from $1."
}

pip wheel --no-deps --wheel-dir dist "$checkout"
pip install --constraint "$checkout/constraints.txt" dist/*.whl
plan wheel

pip uninstall --yes planner-cli
pip install --constraint "$checkout/constraints.txt" "git+file://$checkout"
plan git
