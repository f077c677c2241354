// Builds the firmware, presses keys, and prints its log.
// Usage: node emulate.js [--board NAME] [--keys SCRIPT] [--screenshot PNG] [--profile] [GAME...]

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { BOARDS, PICOSYSTEM } from "./src/boards.js";
import { Firmware } from "./src/pocketlud.js";
import { Profile } from "./src/profile.js";

const { values, positionals: games } = parseArgs({
  allowPositionals: true,
  options: {
    board: { type: "string", default: PICOSYSTEM.name },
    keys: { type: "string", default: "" },
    screenshot: { type: "string" },
    profile: { type: "boolean" },
  },
});
const board = BOARDS.find(({ name }) => name === values.board);
assert(board, `the boards are ${BOARDS.map(({ name }) => name).join(", ")}`);
const firmware = new Firmware(board);
const handheld = firmware.switchOn(firmware.flash(...games));
handheld.settle();
const profile = values.profile ? new Profile(handheld) : undefined;
handheld.keys(values.keys);
if (values.screenshot) writeFileSync(values.screenshot, handheld.panel.png());
const { cycles, stack, log } = handheld;
console.log(log.lines.join("\n"));
console.log(`${cycles} cycles awake, and ${stack.used} of ${stack.size} bytes of stack`);
if (profile) console.log(profile.takeReport());
