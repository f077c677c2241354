import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Checked, Draft } from "../../generated/pocketlud_web_workshop";
import { attempt } from "../notices";
import { invite } from "../play/FriendPage";
import { Handheld } from "../play/Handheld";
import type { Setup } from "../play/handheld.worker";
import { Pending, useTask } from "../task";
import { DraftBar } from "./DraftBar";
import { Editor } from "./Editor";
import { Reference } from "./Reference";
import { currentDraft } from "./drafts";
import { ludii, openFiles, workshop } from "./workshop";

/** The pause in typing after which the text is compiled. */
const PAUSE_MS = 250;

export function WritePage(): JSX.Element {
  const draft = currentDraft.value;
  const [word, setWord] = useState("");
  const [trial, setTrial] = useState<Setup>();
  const [board, setBoard] = useState<string>();
  const task = useTask(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      signal.throwIfAborted();
      return { draft, checked: await workshop.call((api) => api.tools.check(draft)) };
    },
    [draft.file, draft.text, ludii.value],
  );
  const checked = task.value?.draft.text === draft.text ? task.value.checked : undefined;
  const game = checked?.game;
  useEffect(() => setBoard(undefined), [draft.file]);
  useEffect(() => setTrial(undefined), [draft.file, draft.text]);
  // The last board stays while the text is half written.
  useEffect(() => game && setBoard(game.board), [game]);
  const pack = (): Promise<Uint8Array> => workshop.call((api) => api.tools.packDraft(draft));
  const play = async (): Promise<void> => setTrial({ pack: await pack(), game: game?.name });

  return (
    <div onDrop={(event) => void openFiles([...(event.dataTransfer?.files ?? [])])}>
      <h1 class="unseen">Write</h1>
      <DraftBar />
      <div class="desk">
        <Editor draft={draft} problems={checked?.problems} onLookUp={setWord} />
        <div>
          <div class="toolbar">
            {trial ? (
              <button onClick={() => setTrial(undefined)}>Back to the board</button>
            ) : (
              <button class="main" disabled={!game} onClick={attempt(play)}>
                Play it
              </button>
            )}
            <button disabled={!game} onClick={attempt(async () => invite(await pack()))}>
              Play a friend
            </button>
            <button disabled={!game} onClick={() => (location.hash = "judge")}>
              Judge it
            </button>
          </div>
          {trial ? (
            <Handheld setup={trial} />
          ) : (
            <>
              {task.value ? <Findings {...task.value} /> : <Pending task={task} />}
              {board && (
                <img
                  class={game ? "board" : "board stale"}
                  alt="The board, with the number and the label of each site"
                  src={`data:image/svg+xml,${encodeURIComponent(board)}`}
                />
              )}
            </>
          )}
          <Reference word={word} onWord={setWord} />
        </div>
      </div>
    </div>
  );
}

function Findings({ draft, checked }: { draft: Draft; checked: Checked }): JSX.Element {
  return (
    <div role="status" aria-label="The compiler says">
      {checked.problems.map(({ from, severity, message }) => (
        <p class={severity === "error" ? "failure" : "warning"}>
          Line {draft.text.slice(0, from).split("\n").length}: {message}
        </p>
      ))}
      {checked.game && <p>{checked.game.summary}</p>}
    </div>
  );
}
