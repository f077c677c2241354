// Boots a firmware, presses keys, and prints its log.
// Usage: node emulate.js [OPTION...] [GAME...]              builds the firmware, with those games
//        node emulate.js [OPTION...] --elf ELF FILE.uf2...  copies those files to a blank flash
// Options: --board NAME, --keys SCRIPT, --screenshot PNG, --until PATTERN (runs until a line of the
// log matches), --profile (at the end, or with --until after each line).

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { boardNamed, PICOSYSTEM } from "./src/boards.js";
import { Elf } from "./src/elf.js";
import { Flash } from "./src/flash.js";
import { Handheld } from "./src/handheld.js";
import { Firmware } from "./src/pocketlud.js";
import { Profile } from "./src/profile.js";

const SILENCE_MS = 120_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    board: { type: "string", default: PICOSYSTEM.name },
    elf: { type: "string" },
    keys: { type: "string", default: "" },
    screenshot: { type: "string" },
    until: { type: "string" },
    profile: { type: "boolean" },
  },
});
const board = boardNamed(values.board);

function switchOn() {
  if (!values.elf) {
    const firmware = new Firmware(board);
    return firmware.switchOn(firmware.flash(...positionals));
  }
  assert(positionals.length > 0, "--elf needs a UF2");
  const flash = new Flash(board);
  for (const file of positionals) flash.load(readFileSync(file));
  return new Handheld({ board, flash, elf: new Elf(readFileSync(values.elf)) });
}

const handheld = switchOn();
const { log } = handheld;
if (values.keys || !values.until) handheld.settle();
const profile = values.profile ? new Profile(handheld) : undefined;
handheld.keys(values.keys);
for (let isDone = !values.until; !isDone; ) {
  handheld.runUntil(() => log.lines.length > 0, SILENCE_MS);
  isDone = Boolean(log.find(new RegExp(values.until ?? "")));
  console.log(log.lines.splice(0).join("\n"));
  if (profile && !isDone) console.log(profile.takeReport());
}
if (values.screenshot) writeFileSync(values.screenshot, handheld.panel.png());
const { now, cores, waits, stack } = handheld;
for (const line of log.lines) console.log(line);
console.log(
  `${Math.round(now)} ms, ${cores.awake.join(" + ")} cycles awake, ${waits} of them waiting for flash,`,
  `${stack.core0.used} + ${stack.core1.used} bytes of stack`,
);
if (profile) console.log(profile.takeReport());
