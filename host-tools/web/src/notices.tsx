// What went wrong, at the top of the page until it is dismissed.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

const notices = signal<string[]>([]);

/** An error as a sentence. One that starts with a file's name keeps its case. */
export function wordsOf(error: unknown): string {
  const words = error instanceof Error ? error.message : String(error);
  return words.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

export function notify(error: unknown): void {
  notices.value = [...new Set([...notices.peek(), wordsOf(error)])];
}

export function dismissNotices(): void {
  notices.value = [];
}

/** An event handler that does `work`, and tells the user if that fails. */
export function attempt<A extends unknown[]>(
  work: (...args: A) => Promise<void>,
): (...args: A) => void {
  return (...args) => void work(...args).catch(notify);
}

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {notices.value.map((words) => (
        <p key={words} role="alert" class="failure">
          <span>{words}</span>
          <button onClick={() => (notices.value = notices.value.filter((it) => it !== words))}>
            Dismiss
          </button>
        </p>
      ))}
    </div>
  );
}
