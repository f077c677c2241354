// The handheld's flash for saves, kept in the browser.

import { createStore, get, setMany } from "idb-keyval";
import { notify } from "../notices";
import { store } from "../storage";

const DATABASE = createStore("pocketlud", "saves");

export interface Kept {
  current?: Uint8Array;
  /** What a file last replaced. */
  earlier?: Uint8Array;
}

/** What the browser would not store. */
let unstored: Kept | undefined;
/** Saves that could not be read must not be written over. */
let isUnread = false;

export async function loadSaves(): Promise<Kept> {
  const read = (key: keyof Kept): Promise<Uint8Array | undefined> => get(key, DATABASE);
  try {
    const kept = unstored ?? { current: await read("current"), earlier: await read("earlier") };
    isUnread &&= unstored !== undefined;
    return kept;
  } catch {
    isUnread = true;
    notify("The browser's storage is not available, so your saves cannot be read.");
    return {};
  }
}

export async function keepSaves(kept: Kept): Promise<void> {
  const copy = (unstored = { ...kept });
  const isStored = await store("your saves", () =>
    isUnread ? Promise.reject(new Error("unread")) : setMany(Object.entries(copy), DATABASE),
  );
  if (isStored && unstored === copy) unstored = undefined;
}

/** Waits until no other tab has the saves, and holds them until `signal` aborts. */
export function lockSaves(signal: AbortSignal, onWait: () => void): Promise<void> {
  // A page that is not served securely has no locks.
  if (!isSecureContext) return Promise.resolve();
  const timer = setTimeout(onWait, 500);
  return new Promise((resolve, reject) => {
    const hold = (): Promise<unknown> => {
      clearTimeout(timer);
      resolve();
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks.request("pocketlud saves", { signal }, hold).catch(reject);
  });
}
