import type { JSX } from "preact";
import { type Inputs, useEffect, useState } from "preact/hooks";
import { wordsOf } from "./notices";

export interface Task<T> {
  value?: T;
  failure?: string;
}

/** The outcome of `work`, which is done again when `inputs` change. The last stands until then. */
export function useTask<T>(work: (signal: AbortSignal) => Promise<T>, inputs: Inputs): Task<T> {
  const [task, setTask] = useState<Task<T>>({});
  useEffect(() => {
    const controller = new AbortController();
    const finish = (outcome: Task<T>): void => {
      if (!controller.signal.aborted) setTask(outcome);
    };
    work(controller.signal).then(
      (value) => finish({ value }),
      (error) => finish({ failure: wordsOf(error) }),
    );
    return () => controller.abort();
    // eslint-disable-next-line hooks/exhaustive-deps -- the caller lists them
  }, inputs);
  return task;
}

/** What stands in for the value of a task that has none. */
export function Pending({ task }: { task: Task<unknown> }): JSX.Element {
  return task.failure ? (
    <p role="alert" class="failure">
      {task.failure}
    </p>
  ) : (
    <p role="status">Loading…</p>
  );
}
