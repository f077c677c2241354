// The compiler and the tools on top of it, away from the page's thread.

import { expose, proxy } from "comlink";
import init, {
  type Built,
  type Choice,
  type Draft,
  Workshop,
} from "../../generated/pocketlud_web_workshop";

/** The compiler refuses a description long before this, and says why. */
const MAX_DESCRIPTION_BYTES = 32 << 20;

let tools: Workshop;

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

const api = {
  async load(bundled: Uint8Array): Promise<void> {
    await init();
    tools = new Workshop(bundled);
  },
  get tools() {
    return proxy(tools);
  },
  async openLudii(jar: File): Promise<void> {
    tools.openLudii(jar.name, await bytesOf(jar));
  },
  async decode(file: File): Promise<Draft> {
    return tools.decode(file.name, await bytesOf(file.slice(0, MAX_DESCRIPTION_BYTES)));
  },
  /** As a blob, which reaches the page without a copy. */
  uf2(board: string, firmware: Uint8Array, choices: Choice[]): Omit<Built, "uf2"> & { uf2: Blob } {
    const built = tools.uf2(board, firmware, choices);
    return { ...built, uf2: new Blob([built.uf2 as BlobPart]) };
  },
};

export type WorkshopApi = typeof api;
expose(api);
