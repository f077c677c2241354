// What the browser could not store is kept in memory, and the user is warned before it is lost.

import { notify } from "./notices";

const unstored = new Set<string>();

addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) event.preventDefault();
});

/** Does `write`, which keeps `what`, such as "your saves". Says whether that worked. */
export async function store(what: string, write: () => unknown): Promise<boolean> {
  try {
    await write();
    unstored.delete(what);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    unstored.add(what);
    notify(
      `The browser's storage is ${isFull ? "full" : "not available"}, so ${what} will only last ` +
        "while this page is open. Download a copy.",
    );
  }
  return !unstored.has(what);
}
