import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Model } from "../../generated/pocketlud_web_workshop";
import { FilePicker, download, fetchAsset } from "../files";
import { attempt } from "../notices";
import { Pending, useTask } from "../task";
import { GameList, kilobytes } from "./GameList";
import { rows, tick, watchSelection } from "./selection";
import { ACCEPTED, ludii, openFiles, workshop } from "./workshop";

const FIRMWARE = import.meta.glob<string>("../../generated/*.bin", {
  query: "?url",
  import: "default",
  eager: true,
});

async function take(files: File[]): Promise<void> {
  const names = await openFiles(files);
  tick(
    names.map((name) => `Yours/${name}`),
    true,
  );
}

export function FlashPage(): JSX.Element {
  const task = useTask(() => workshop.call((api) => api.tools.models()), []);
  const [index, setIndex] = useState(0);
  useEffect(watchSelection, []);
  const model = task.value?.[index];
  if (!model) return <Pending task={task} />;
  return (
    <article onDrop={(event) => void take([...(event.dataTransfer?.files ?? [])])}>
      <h1>Put games on a handheld</h1>
      <label>
        Board{" "}
        <select onChange={(event) => setIndex(event.currentTarget.selectedIndex)}>
          {task.value?.map(({ title }) => (
            <option>{title}</option>
          ))}
        </select>
      </label>
      <div class="drop">
        <p>
          {ludii.value
            ? `The games of ${ludii.value.name} are in the list.`
            : "Drop Ludii.jar here for a thousand more games, or .lud, .sbg and .kif files of your own."}{" "}
          Your files stay in this browser.
        </p>
        <FilePicker label="Choose files" accept={ACCEPTED} multiple onFiles={attempt(take)} />
      </div>
      <GameList />
      <Download key={model.name} model={model} />
      <ol aria-label="Steps">
        <li>Start the handheld's bootloader: {model.bootloader}. A drive appears.</li>
        <li>Copy the UF2 onto that drive.</li>
        <li>Wait until the drive goes away. The handheld starts by itself, and keeps its saves.</li>
      </ol>
    </article>
  );
}

/** The room that is left, and the button for the file. */
function Download({ model }: { model: Model }): JSX.Element {
  const [isBuilding, setBuilding] = useState(false);
  const [built, setBuilt] = useState<{ games: number; leftOut: string[] }>();
  const ticked = rows.value.filter(({ isTicked }) => isTicked);
  const sound = ticked.filter(({ size }) => typeof size === "number");
  const refused = ticked.filter(({ size }) => typeof size === "string");
  const compiled = sound.length + refused.length;
  const left = sound.reduce((room, { size }) => room - Number(size), model.room);
  const build = async (): Promise<void> => {
    setBuilding(true);
    try {
      const url = FIRMWARE[`../../generated/${model.name}.bin`] ?? "";
      const firmware = new Uint8Array(await (await fetchAsset(url, "the firmware")).arrayBuffer());
      const choices = sound.map(({ choice }) => choice);
      const { uf2, ...rest } = await workshop.call((api) => api.uf2(model.name, firmware, choices));
      download(`pocketlud-${model.name}.uf2`, uf2);
      setBuilt(rest);
    } finally {
      setBuilding(false);
    }
  };
  return (
    <>
      <meter
        aria-label="Flash used"
        max={model.room}
        high={model.room * 0.95}
        value={model.room - left}
      />
      <p role="status" aria-label="Room">
        {compiled < ticked.length
          ? `Compiled ${compiled} of ${ticked.length}`
          : `${sound.length} ticked`}
        :{" "}
        {left >= 0
          ? `${kilobytes(left)} left of ${kilobytes(model.room)}.`
          : `${kilobytes(-left)} too much, so the least known games will be left out.`}
      </p>
      <Reasons
        what="cannot be packed"
        lines={refused.map(({ title, size }) => `${title}: ${size}`)}
      />
      <button
        class="main"
        disabled={isBuilding || compiled < ticked.length || sound.length === 0}
        onClick={attempt(build)}
      >
        Download the UF2
      </button>
      {isBuilding && <progress aria-label="Building the UF2 and its endgame tables" />}
      {built && !isBuilding && (
        <>
          <p role="status">
            The UF2 has the firmware and {built.games === 1 ? "1 game" : `${built.games} games`}.
          </p>
          <Reasons what="left out" lines={built.leftOut} />
        </>
      )}
    </>
  );
}

function Reasons({ what, lines }: { what: string; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <details open={lines.length <= 3}>
      <summary>
        {lines.length} {what}
      </summary>
      <pre>{lines.join("\n")}</pre>
    </details>
  );
}
