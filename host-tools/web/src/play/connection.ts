import { signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import type { Button, Status } from "../../generated/pocketlud_web_player";
import { wordsOf } from "../notices";
import type { PlayerApi, Report, Setup } from "./handheld.worker";
import { startPlayer } from "./player";
import { sound } from "./speaker";

export const SIDE = 240;

/** The page's end of a handheld that runs in a worker. */
export class Connection {
  readonly status = signal<Status | undefined>(undefined);
  readonly held = signal<Button[]>([]);
  readonly failure = signal<string | undefined>(undefined);
  #worker = startPlayer((error) => (this.failure.value = wordsOf(error)));
  /** The buttons that each key, finger and gamepad holds. */
  #holders = new Map<string, Button[]>();
  #isOn = false;

  switchOn(setup: Setup, canvas: HTMLCanvasElement, onSaves: (saves: Uint8Array) => void): void {
    const show = ({ status, pixels, saves, tones }: Report): void => {
      if (saves) onSaves(saves);
      if (pixels) {
        const image = new ImageData(new Uint8ClampedArray(pixels), SIDE);
        canvas.getContext("2d")?.putImageData(image, 0, 0);
      }
      this.status.value = status;
      sound(tones);
    };
    [this.#isOn, this.failure.value] = [true, undefined];
    this.#send((api) => api.switchOn(setup, proxy(show)));
  }

  switchOff(): void {
    this.#isOn = false;
    this.#worker.stop();
  }

  hold(holder: string, ...buttons: Button[]): void {
    this.#holders.set(holder, buttons);
    const held = [...new Set([...this.#holders.values()].flat())].sort();
    if (held.join() === this.held.peek().join()) return;
    this.held.value = held;
    this.#send((api) => api.hold(held));
  }

  tap(button: Button): void {
    this.hold("tap", button);
    this.hold("tap");
  }

  releaseAll(): void {
    this.#holders.clear();
    this.hold("tap");
  }

  point(x: number, y: number, isPress: boolean): void {
    this.#send((api) => api.point(x, y, isPress));
  }

  typeLetter(letter: string): void {
    this.#send((api) => api.typeLetter(letter));
  }

  #send(work: (api: Remote<PlayerApi>) => Promise<void>): void {
    if (!this.#isOn || this.failure.peek()) return;
    this.#worker.call(work).catch((error: Error) => {
      if (error.name !== "AbortError") this.failure.value = wordsOf(error);
    });
  }
}
