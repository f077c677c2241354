// Runs the firmware in real time, away from the page's thread.

import { expose } from "comlink";
import init, * as player from "../../generated/pocketlud_web_player";

/** Input waits for no longer than this while the computer thinks. */
const BURST_MS = 14;
/** A timer's delay has only 31 bits. */
const LONGEST_SLEEP_MS = 60_000;

export interface Setup {
  pack: Uint8Array;
  saves?: Uint8Array;
  /** The game to open, instead of the one that was played last. */
  game?: string;
  seed?: bigint;
  /** Whether the computer has this machine's memory and speed. */
  isFast?: boolean;
}

/** What has changed since the last report. */
export interface Report {
  status: player.Status;
  pixels?: Uint8Array;
  saves?: Uint8Array;
  tones: Uint16Array;
}

let handheld: player.Handheld;
let listener: (report: Report) => void;
let switchedOn = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function randomSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}

function run(): void {
  const now = (): number => performance.now() - switchedOn;
  const end = now() + BURST_MS;
  let wake: number | undefined;
  do wake = handheld.runAt(now());
  while (wake === undefined && now() < end);
  const [pixels, saves, tones] = [handheld.newPixels(), handheld.newSaves(), handheld.newTones()];
  listener({ status: handheld.status(), pixels, saves, tones });
  clearTimeout(timer);
  timer = setTimeout(run, Math.min((wake ?? 0) - now(), LONGEST_SLEEP_MS));
}

const api = {
  async load(): Promise<void> {
    await init();
  },
  switchOn({ pack, saves, game, seed, isFast }: Setup, onReport: typeof listener): void {
    handheld = new player.Handheld(pack, saves, game, seed ?? randomSeed(), isFast ?? false);
    [listener, switchedOn] = [onReport, performance.now()];
    run();
  },
  hold(buttons: player.Button[]): void {
    handheld.hold(buttons);
    run();
  },
  point(x: number, y: number, isPress: boolean): void {
    handheld.point(x, y, isPress);
    run();
  },
  typeLetter(letter: string): void {
    handheld.typeLetter(letter);
    run();
  },
  readSaves: player.readSaves,
  gamesForFriends: player.gamesForFriends,
  linkOf: player.linkOf,
  readLink: player.readLink,
  savesOfLink: player.savesOfLink,
  newLink: (pack: Uint8Array, game?: string): string => player.newLink(pack, game, randomSeed()),
};

export type PlayerApi = typeof api;
expose(api);
