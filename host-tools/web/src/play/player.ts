import { Background } from "../background";
import type { PlayerApi } from "./handheld.worker";

export function startPlayer(onCrash?: (error: Error) => void): Background<PlayerApi> {
  return new Background<PlayerApi>(
    () => new Worker(new URL("./handheld.worker.ts", import.meta.url), { type: "module" }),
    (api) => api.load(),
    onCrash,
  );
}

/** For saves and links. Each handheld has a worker of its own. */
export const player = startPlayer();
