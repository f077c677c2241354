// Keys and gamepads as the handheld's buttons.

import type { Button } from "../../generated/pocketlud_web_player";

/** Tab is not Y, as it is in the simulator's window, since it must lead out of the handheld. */
const KEYS: Partial<Record<string, Button>> = {
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  Enter: "A",
  Escape: "B",
  Backspace: "B",
  F1: "X",
  Delete: "X",
  F2: "Y",
};
const LETTERS: Partial<Record<string, Button>> = { " ": "A", a: "A", b: "B", x: "X", y: "Y" };

/** The indices of a gamepad in the standard mapping. */
const PAD: [Button, number][] = [
  ["A", 0],
  ["B", 1],
  ["X", 2],
  ["Y", 3],
  ["Up", 12],
  ["Down", 13],
  ["Left", 14],
  ["Right", 15],
];
const STICK: Partial<Record<Button, [axis: number, sign: number]>> = {
  Left: [0, -1],
  Right: [0, 1],
  Up: [1, -1],
  Down: [1, 1],
};
const STICK_THRESHOLD = 0.6;

/** Where the handheld takes typing, letters are not buttons. */
export function buttonOfKey(key: string, isTyping: boolean): Button | undefined {
  return KEYS[key] ?? (isTyping ? undefined : LETTERS[key.toLowerCase()]);
}

function heldOn(pad: Gamepad): Button[] {
  const held = PAD.filter(([button, index]) => {
    const [axis, sign] = STICK[button] ?? [0, 0];
    return pad.buttons[index]?.pressed || (pad.axes[axis] ?? 0) * sign > STICK_THRESHOLD;
  });
  return held.map(([button]) => button);
}

/** Tells `onHeld` what is down in each frame while there is a gamepad, until `signal` aborts. */
export function watchGamepads(onHeld: (buttons: Button[]) => void, signal: AbortSignal): void {
  let frame = 0;
  const poll = (): void => {
    // A page that is not served securely has no gamepads.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    cancelAnimationFrame(frame);
    if (signal.aborted) return;
    onHeld(pads.flatMap(heldOn));
    if (pads.length > 0) frame = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll, { signal });
  poll();
}
