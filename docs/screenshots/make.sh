#!/bin/sh
# Makes the pictures in this folder, with the simulator and the emulator.
set -eu
cd "$(dirname "$0")"

shoot() {
    name=$1
    keys=$2
    shift 2
    cargo run --release --quiet -- sim "$@" --keys "$keys" --screenshot "$name.png"
}

unset POCKETLUD_SAVES
shoot library "down*3"
shoot chess "a right a up a down left*3 a" chess
shoot oware "a a y a y*2 a" oware
shoot backgammon "a a a y a a a" backgammon
shoot hex "a a y*9 a up a right up a" hex
shoot bagh-chal "a a*5" bagh-chal

# The simulator has no hardware to test.
cargo build --release --quiet
node ../../tests/emulator/emulate.js --keys "x down*3 a up down" --screenshot self-test.png
