#!/usr/bin/env bash
# Trains the bundled games further, and replaces each file that is beaten. It may be stopped and run again.
# Arguments such as `--seed 2` are passed on.
set -euo pipefail
cd "$(dirname "$0")"

learn() {
    cargo run --release --quiet -- learn --into . --resume "$@"
}

learn chess --seconds 1800 "$@"
learn backgammon connect-four los-alamos --seconds 700 "$@"
learn breakthrough go-9x9 reversi --seconds 300 "$@"
long='chess|backgammon|connect-four|los-alamos|breakthrough|go-9x9|reversi'
mapfile -t others < <(basename -a ../catalog/games/*.{lud,sbg} | cut -d. -f1 | grep -vxE "$long")
learn "${others[@]}" --seconds 60 "$@"
