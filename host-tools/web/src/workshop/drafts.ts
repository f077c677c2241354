// The author's descriptions. Local storage is written at once, so a reload loses no keystroke.

import { computed, signal } from "@preact/signals";
import type { Draft } from "../../generated/pocketlud_web_workshop";
import { store } from "../storage";
import first from "./first.lud?raw";

/** The 1 is the version of the format: a key for each file's name, with its text as the value. */
const PREFIX = "pocketlud/draft/1/";
const LATEST = "pocketlud/latest-draft";

export const FIRST: Draft = { file: "my-game.lud", text: first };

function stored(): Record<string, string> {
  try {
    return { ...localStorage };
  } catch {
    // The first write says that there is no storage.
    return {};
  }
}

const texts = signal(
  new Map(
    Object.entries(stored())
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, text]) => [key.slice(PREFIX.length), text]),
  ),
);
const chosen = signal(stored()[LATEST]);

export const drafts = computed((): Draft[] =>
  [...texts.value]
    .map(([file, text]) => ({ file, text }))
    .sort((a, b) => a.file.localeCompare(b.file)),
);

/** The one in the editor. */
export const currentDraft = computed(
  (): Draft => drafts.value.find(({ file }) => file === chosen.value) ?? drafts.value[0] ?? FIRST,
);

function change(file: string, text: string | null): void {
  const changed = new Map(texts.peek());
  if (text === null) changed.delete(file);
  else changed.set(file, text);
  texts.value = changed;
}

// Another tab's edits show here, so that this tab does not write over them.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX)) change(key.slice(PREFIX.length), newValue);
});

/** Says whether the browser stored it. */
export function saveDraft({ file, text }: Draft): Promise<boolean> {
  change(file, text);
  return store(`the draft ${file}`, () => localStorage.setItem(PREFIX + file, text));
}

export function deleteDraft(file: string): void {
  change(file, null);
  void store(`the draft ${file}`, () => localStorage.removeItem(PREFIX + file));
}

export function chooseDraft(file: string): void {
  chosen.value = file;
  try {
    localStorage.setItem(LATEST, file);
  } catch {
    // Only the choice is lost.
  }
}

/** A name for a new draft, with a number if it would replace other text. */
function freeName({ file, text }: Draft): string {
  const isFree = (name: string): boolean => (texts.peek().get(name) ?? text) === text;
  let name = file;
  for (let number = 2; !isFree(name); number++) name = file.replace(/(\.[^.]*)?$/, `-${number}$1`);
  return name;
}

/** Keeps a new draft and chooses it. Gives the name that it got. */
export function addDraft(draft: Draft): string {
  const file = freeName(draft);
  void saveDraft({ ...draft, file });
  chooseDraft(file);
  return file;
}

export async function renameDraft({ file, text }: Draft, wanted: string): Promise<void> {
  const ending = /\.(lud|sbg|kif)$/i.test(wanted)
    ? ""
    : (/\.(sbg|kif)$/i.exec(file)?.[0] ?? ".lud");
  const renamed = { file: freeName({ file: wanted + ending, text }), text };
  chooseDraft(renamed.file);
  if (renamed.file !== file && (await saveDraft(renamed))) deleteDraft(file);
}
