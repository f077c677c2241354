import { signal } from "@preact/signals";
import { Background } from "../background";
import { bundledPack } from "../files";
import { notify } from "../notices";
import { addDraft } from "./drafts";
import type { WorkshopApi } from "./tools.worker";

/** The user's Ludii. It lends its games and definitions until the page is closed. */
export const ludii = signal<File | undefined>(undefined);

export function startWorkshop(): Background<WorkshopApi> {
  return new Background<WorkshopApi>(
    () => new Worker(new URL("./tools.worker.ts", import.meta.url), { type: "module" }),
    async (api) => {
      await api.load(await bundledPack());
      if (ludii.value) await api.openLudii(ludii.value);
    },
  );
}

/** For all that is never cancelled. */
export const workshop = startWorkshop();

export const ACCEPTED = ".lud,.sbg,.kif,.txt,.jar,.zip";

/** Takes a jar as Ludii and other files as drafts, and gives those drafts' names. */
export async function openFiles(files: File[]): Promise<string[]> {
  const names: string[] = [];
  for (const file of files) {
    try {
      if (/\.(jar|zip)$/i.test(file.name)) {
        await workshop.call((api) => api.openLudii(file));
        ludii.value = file;
      } else {
        names.push(addDraft(await workshop.call((api) => api.decode(file))));
      }
    } catch (error) {
      notify(
        error instanceof Error && error.name !== "Error" ? `${file.name}: ${error.message}` : error,
      );
    }
  }
  return names;
}
