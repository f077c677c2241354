#!/usr/bin/env bash
# Measures speed on this machine, which should be idle, and writes docs/performance.md.
# Usage: docs/performance/make.sh LUDII PEER_COMMAND...
# LUDII has lud/, def/ and games.csv. PEER_COMMAND times another engine beside `pocketlud bench`,
# and is given `--engine PATH`.
set -euo pipefail
ludii=$(realpath "${1:?usage: make.sh LUDII PEER_COMMAND...}")
shift
root=$(realpath "$(dirname "$0")/../..")
built=$root/target/release
cargo build --manifest-path "$root/Cargo.toml" --release --quiet \
    -p pocketlud -p pocketlud-compiler -p pocketlud-catalog --bins --example speed

processor=$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo 2>/dev/null || uname -m)
peers=$("$@" --engine "$built/pocketlud")
library=$("$built/examples/speed" "$ludii")

cat >"$root/docs/performance.md" <<END
# Performance

Uniformly random playouts from the start position, of at most 1,000 plies, on one thread of
$processor, built by $(rustc --version | cut -d' ' -f1-2) in release mode. The machine is a
shared virtual one, so trust a mean more than a single row. This command writes the page:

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

[The device in figures](device.md#search) has the search rates in emulated cycles, with their method.
END
