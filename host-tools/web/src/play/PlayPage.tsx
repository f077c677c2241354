import type { JSX } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import { FilePicker, bundledPack, download } from "../files";
import { attempt } from "../notices";
import type { Route } from "../route";
import { Pending, useTask } from "../task";
import { Handheld } from "./Handheld";
import type { Setup } from "./handheld.worker";
import { player } from "./player";
import { type Kept, keepSaves, loadSaves, lockSaves } from "./saves";

/** More than the flash of any board, as a UF2. */
const MAX_FILE_BYTES = 40 << 20;

/** `#play?game=chess&seed=1` is `pocketlud sim chess --seed 1`. */
function readRoute({ rest }: Route): Pick<Setup, "game" | "seed"> {
  const query = new URLSearchParams(rest);
  const seed = query.get("seed");
  if (seed !== null && !/^\d{1,19}$/.test(seed)) throw new Error("the seed must be a whole number");
  return { game: query.get("game") ?? undefined, seed: seed ? BigInt(seed) : undefined };
}

export function PlayPage({ route }: { route: Route }): JSX.Element {
  const [isWaiting, setWaiting] = useState(false);
  const task = useTask(
    async (signal) => {
      const locked = lockSaves(signal, () => setWaiting(true));
      const [pack] = await Promise.all([bundledPack(), locked]);
      return { start: { pack, ...readRoute(route) }, kept: await loadSaves() };
    },
    [route],
  );
  if (task.value) return <Table {...task.value} />;
  if (!isWaiting || task.failure) return <Pending task={task} />;
  return (
    <p role="status">Your saves are in use in another tab. Close it, and play goes on here.</p>
  );
}

/** `kept` follows the handheld's flash. */
function Table({ start, kept }: { start: Setup; kept: Kept }): JSX.Element {
  const [choices, setChoices] = useState<Partial<Setup>>({});
  const [hasSaves, setHasSaves] = useState(Boolean(kept.current));
  const setup = useMemo(
    () => ({ ...start, ...choices, saves: kept.current }),
    [choices, kept, start],
  );
  const save = useCallback(
    (current: Uint8Array) => {
      setHasSaves(true);
      void keepSaves(Object.assign(kept, { current }));
    },
    [kept],
  );
  const restart = (changes: Partial<Setup>): void =>
    setChoices({ ...choices, game: undefined, ...changes });
  const replace = (saves: Uint8Array): void => {
    kept.earlier = kept.current;
    save(saves);
    restart({});
  };
  const bringBack = async ([file]: File[]): Promise<void> => {
    if (!file) return;
    const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
    const saves = await player
      .call((api) => api.readSaves(bytes))
      .catch((error: Error) => Promise.reject(new Error(`${file.name}: ${error.message}`)));
    replace(saves);
  };
  const { earlier } = kept;

  return (
    <>
      <h1 class="unseen">Play</h1>
      <Handheld setup={setup} onSaves={save} />
      <div class="toolbar centred">
        <label>
          Strength of levels 5 to 7{" "}
          <select onChange={(event) => restart({ isFast: event.currentTarget.value === "fast" })}>
            <option value="handheld">The handheld's</option>
            <option value="fast">This machine's</option>
          </select>
        </label>
        <button
          disabled={!hasSaves}
          onClick={() => kept.current && download("pocketlud-saves.bin", kept.current)}
        >
          Download saves
        </button>
        <FilePicker label="Bring saves back" accept=".bin,.uf2" onFiles={attempt(bringBack)} />
        {earlier && (
          <button onClick={() => replace(earlier)}>Switch to the saves from before</button>
        )}
      </div>
    </>
  );
}
