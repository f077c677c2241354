import type { JSX } from "preact";
import { FilePicker, download } from "../files";
import { attempt } from "../notices";
import { useTask } from "../task";
import {
  FIRST,
  addDraft,
  chooseDraft,
  currentDraft,
  deleteDraft,
  drafts,
  renameDraft,
} from "./drafts";
import { ACCEPTED, openFiles, workshop } from "./workshop";

/** Chooses, starts, opens and keeps drafts. */
export function DraftBar(): JSX.Element {
  const draft = currentDraft.value;
  const bundled = useTask(() => workshop.call((api) => api.tools.bundled()), []).value ?? [];
  const starts = [FIRST, ...bundled];
  const start = (select: HTMLSelectElement): void => {
    const chosen = starts.find(({ file }) => file === select.value);
    if (chosen) addDraft(chosen);
    select.value = "";
  };
  const rename = async (): Promise<void> => {
    const name = prompt("The draft's new name", draft.file)?.trim();
    if (name) await renameDraft(draft, name);
  };
  return (
    <div class="toolbar">
      <label>
        Draft{" "}
        <select value={draft.file} onChange={(event) => chooseDraft(event.currentTarget.value)}>
          {(drafts.value.length > 0 ? drafts.value : [draft]).map(({ file }) => (
            <option key={file}>{file}</option>
          ))}
        </select>
      </label>
      <select aria-label="New draft from" onChange={(event) => start(event.currentTarget)}>
        <option value="">New draft from…</option>
        {starts.map(({ file }) => (
          <option>{file}</option>
        ))}
      </select>
      <FilePicker
        label="Open files"
        accept={ACCEPTED}
        multiple
        onFiles={(files) => void openFiles(files)}
      />
      <button onClick={() => download(draft.file, draft.text)}>Download</button>
      <button onClick={attempt(rename)}>Rename</button>
      <button onClick={() => confirm(`Delete ${draft.file}?`) && deleteDraft(draft.file)}>
        Delete
      </button>
    </div>
  );
}
