import { proxy } from "comlink";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { download } from "../files";
import { attempt, dismissNotices } from "../notices";
import { useTask } from "../task";
import { currentDraft, drafts } from "./drafts";
import { startWorkshop, workshop } from "./workshop";

/** Multiples of the usual work, as `pocketlud evaluate --effort` takes them. */
const EFFORTS = { Glance: 0.02, Quick: 0.15, Full: 1 };
const BENCH_SECONDS = 1;

export function JudgePage(): JSX.Element {
  const bundled = useTask(() => workshop.call((api) => api.tools.bundled()), []).value ?? [];
  const own = drafts.value.length > 0 ? drafts.value : [currentDraft.value];
  const groups = Object.entries({ "Your drafts": own, Bundled: bundled });
  const [choice, setChoice] = useState(`Your drafts/${currentDraft.value.file}`);
  const [effort, setEffort] = useState(EFFORTS.Quick);
  /** The share that is done, while it runs. */
  const [progress, setProgress] = useState<number>();
  const [report, setReport] = useState<{ name: string; html: string }>();
  const [remark, setRemark] = useState("");
  // Cancelling ends a worker, so it has one of its own.
  const judge = useMemo(startWorkshop, []);
  useEffect(() => () => judge.stop(), [judge]);

  const draft =
    groups.flatMap(([group, games]) =>
      games.filter(({ file }) => `${group}/${file}` === choice),
    )[0] ?? currentDraft.value;
  const run = (work: () => Promise<void>): (() => void) =>
    attempt(async () => {
      dismissNotices();
      setRemark("");
      setProgress(0);
      try {
        await work();
      } catch (error) {
        const isCancelled = error instanceof DOMException && error.name === "AbortError";
        setRemark(isCancelled ? "Cancelled." : "");
        if (!isCancelled) throw error;
      } finally {
        setProgress(undefined);
      }
    });
  const evaluate = run(async () => {
    const advance = proxy((share: number) =>
      setProgress((done) => (done === undefined ? done : done + share)),
    );
    const html = await judge.call((api) => api.tools.evaluate(draft, effort, advance));
    setReport({ name: draft.file.replace(/(\.[^.]*)?$/, ".html"), html });
  });
  const bench = run(async () => {
    setRemark("Timing…");
    const speed = await judge.call((api) => api.tools.bench(draft, BENCH_SECONDS));
    setRemark(`${draft.file}: ${speed}`);
  });
  const isRunning = progress !== undefined;

  return (
    <>
      <h1>Judge a game</h1>
      <p>
        Is it fair, decisive and deep? The computer plays it against itself at several strengths,
        and reports its flaws.
      </p>
      <div class="toolbar">
        <label>
          Game{" "}
          <select value={choice} onChange={(event) => setChoice(event.currentTarget.value)}>
            {groups.map(([group, games]) => (
              <optgroup label={group}>
                {games.map(({ file }) => (
                  <option value={`${group}/${file}`}>{file}</option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
        <label>
          Effort{" "}
          <select value={effort} onChange={(event) => setEffort(Number(event.currentTarget.value))}>
            {Object.entries(EFFORTS).map(([name, value]) => (
              <option value={value}>{name}</option>
            ))}
          </select>
        </label>
        <button class="main" onClick={isRunning ? () => judge.stop() : evaluate}>
          {isRunning ? "Cancel" : "Evaluate"}
        </button>
        <button disabled={isRunning} onClick={bench}>
          Time playouts
        </button>
        {report && (
          <button onClick={() => download(report.name, report.html)}>Download report</button>
        )}
      </div>
      {isRunning && !remark && <progress aria-label="Evaluation" value={progress || undefined} />}
      <p role="status">{remark}</p>
      {report && <iframe class="report" title="Report" sandbox="" srcdoc={report.html} />}
    </>
  );
}
