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
shoot sudoku "a x a a a x down a a a right a" sudoku
shoot goal "up a" bagh-chal
shoot diagram "up a a*5" bagh-chal
shoot demonstration "up*3 a! wait:19000" chess
shoot review "a a*8 x down*5 a y" connect-four
shoot puzzle "up*4 a down*4 a" chess
cargo run --release --quiet -- sim oware --keys "a a y a y*2 a" --animation game.png

# The simulator has no hardware to test.
cargo build --release --quiet
node ../../tests/emulator/emulate.js --keys "x up a up*2 a up down" --screenshot self-test.png
