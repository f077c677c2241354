#!/usr/bin/env bash
# Measures speed on this machine, which should be idle, and writes docs/performance.md.
# Usage: docs/performance/make.sh LUDII PEER_COMMAND...
# LUDII has lud/, def/ and games.csv. PEER_COMMAND times another engine beside `pocketlud bench`,
# and is given `--engine PATH`. The device's part needs Node.js and Rust's ARM target.
set -euo pipefail
ludii=$(realpath "${1:?usage: make.sh LUDII PEER_COMMAND...}")
shift
root=$(realpath "$(dirname "$0")/../..")
built=$root/target/release
cargo build --manifest-path "$root/Cargo.toml" --release --quiet \
    --workspace --bin pocketlud --example speed

processor=$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo 2>/dev/null || uname -m)
peers=$("$@" --engine "$built/pocketlud")
library=$("$built/examples/speed" "$ludii")
device=$(cd "$root/tests/emulator" && npm ci --silent && node measure.js --only search --summary)

cat >"$root/docs/performance.md" <<END
# Performance

Uniformly random playouts from the start position, of at most 1,000 plies, on one thread of
$processor, built by $(rustc --version | cut -d' ' -f1-2) in release mode. The machine is a
shared virtual one whose speed can halve for a minute, so trust a mean more than a single row. Ludii's
rates are fixed, so a run in such a spell gives about a quarter less against them. This command writes the page:

    docs/performance/make.sh LUDII PEER_COMMAND...

## Beside hand-written engines

Playouts a second of the bundled games, and of [OpenSpiel](https://github.com/google-deepmind/open_spiel)'s
C++ games. The two take turns, and each keeps its best of three rounds.

\`\`\`text
$peers
\`\`\`

## Beside Ludii

Plies a second in each of Ludii's descriptions that compiles, timed for 20 ms, over Ludii 1.3.12's
own rate as \`games.csv\` recorded it on a machine of the same kind. The second table sets Ludii's
descriptions of five games against ours, both in this engine.

$library

## On the device

These are [emulated](device.md) times of the RP2040 at 200 MHz, with its waits for flash, and not hardware.
\`firmware/rp2040/src/bin/bench.rs\` searches from two positions of each game, after 2 and 16 arbitrary plies, on two cores and
on one. Alpha-beta goes as deep as takes some 3,000 nodes, UCT makes at least 16 playouts, and the portfolio does 400,000 work. The bench only logs, so it would run
the same through a debug probe.

For alpha-beta, two cores are set against one by the time to the same depth. These searches take about a tenth of a second, and longer
ones gain more. The \`device\` profile takes a millisecond for \`DEVICE_WORK_PER_MS\`, 4,100 work.
\`node measure.js --only search\` in \`tests/emulator\` prints a row for each game.
$device
END
