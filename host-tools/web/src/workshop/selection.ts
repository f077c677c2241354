// The games that are ticked for a UF2, and what each needs of the flash.

import { computed, effect, signal } from "@preact/signals";
import type { Choice, Offer } from "../../generated/pocketlud_web_workshop";
import { notify, wordsOf } from "../notices";
import { drafts } from "./drafts";
import { ludii, workshop } from "./workshop";

export interface Row extends Offer {
  /** Stays the same while a draft is edited. */
  id: string;
  group: "Yours" | "Bundled" | "Ludii";
  isTicked: boolean;
  /** Its bytes, or why it cannot be packed, or nothing until it is compiled. */
  size?: number | string;
}

const offers = signal<Offer[]>([]);
/** Bundled games are ticked at first, and no others. */
const ticks = signal(new Map<string, boolean>());
const sizes = signal(new Map<string, { choice: Choice; size: number | string }>());

function rowOf(offer: Offer): Row {
  const { choice } = offer;
  const group = "Own" in choice ? "Yours" : "Bundled" in choice ? "Bundled" : "Ludii";
  const id = `${group}/${offer.title}`;
  const known = sizes.value.get(id);
  const isCurrent = known && JSON.stringify(known.choice) === JSON.stringify(choice);
  const isTicked = ticks.value.get(id) ?? group === "Bundled";
  return { ...offer, id, group, isTicked, size: isCurrent ? known.size : undefined };
}

export const rows = computed((): Row[] => {
  const own = drafts.value.map((draft) => ({ choice: { Own: draft }, title: draft.file }));
  return [...own, ...offers.value].map(rowOf);
});

export function tick(ids: string[], isTicked: boolean): void {
  ticks.value = new Map([...ticks.value, ...ids.map((id) => [id, isTicked] as const)]);
}

let listedFor: File | undefined;

async function list(jar: File | undefined): Promise<void> {
  if (jar !== listedFor) sizes.value = new Map();
  listedFor = jar;
  offers.value = await workshop.call((api) => api.tools.offers());
}

async function measure({ id, choice }: Row): Promise<void> {
  const jar = ludii.peek();
  const size = await workshop.call((api) => api.tools.prepare(choice)).catch(wordsOf);
  if (jar === ludii.peek()) sizes.value = new Map(sizes.peek()).set(id, { choice, size });
}

/** Lists the games, and compiles those that are ticked one by one. Gives what stops it. */
export function watchSelection(): () => void {
  const isMeasuring = signal(false);
  const stops = [
    effect(() => void list(ludii.value).catch(notify)),
    effect(() => {
      const next = rows.value.find((row) => row.isTicked && row.size === undefined);
      if (isMeasuring.value || !next) return;
      isMeasuring.value = true;
      void measure(next).finally(() => (isMeasuring.value = false));
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
