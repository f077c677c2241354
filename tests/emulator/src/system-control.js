// Core 0's SysTick: that of rp2350js ignores the clock, and does not wake the core. The registers
// that the HAL sets for core 1, which rp2350js lacks, only hold what is written.

import { RP2040 } from "rp2350js";

const [CONTROL, RELOAD, CURRENT] = [0x10, 0x14, 0x18];
const [ENABLE, INTERRUPT, CORE_CLOCK] = [1, 2, 4];
/** The MPU's, which guard its stack, and ACTLR. */
const INERT = [0xd94, 0xd9c, 0xda0, 0x008];
const TICK_HZ = 1e6;

/**
 * @param {import("./chips.js").Chip} chip
 * @param {import("./cores.js").Cores} cores
 */
export function addSystemControl(chip, cores) {
  const ppb = /** @type {NonNullable<typeof chip.ppb>} */ (chip.ppb);
  const base = chip instanceof RP2040 ? 0 : 0xe000;
  const values = new Map([CONTROL, RELOAD, CURRENT, ...INERT].map((offset) => [base + offset, 0]));
  const get = (/** @type {number} */ offset) => values.get(base + offset) ?? 0;
  const schedule = () =>
    alarm.schedule((1e9 * (get(RELOAD) + 1)) / (get(CONTROL) & CORE_CLOCK ? cores.hertz : TICK_HZ));
  const alarm = chip.clock.createAlarm(() => {
    if (get(CONTROL) & INTERRUPT) {
      const state = chip instanceof RP2040 ? chip.core0 : chip.ppb?.coreState[0];
      Object.assign(state ?? {}, { pendingSystick: true });
      Object.assign(chip.core[0], { interruptsUpdated: true, waiting: false });
    }
    schedule();
  });
  const [read, write] = [ppb.readUint32ViaCore.bind(ppb), ppb.writeUint32ViaCore.bind(ppb)];
  ppb.readUint32ViaCore = (offset, core) => values.get(offset) ?? read(offset, core);
  ppb.writeUint32ViaCore = (offset, value, core) => {
    if (!values.has(offset)) return write(offset, value, core);
    values.set(offset, value);
    if (INERT.includes(offset - base)) return;
    if (get(CONTROL) & ENABLE) schedule();
    else alarm.cancel();
  };
}
