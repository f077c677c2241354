import { type Remote, wrap } from "comlink";

const CRASH = "the background worker crashed; your drafts and saves are kept, so try again";
/** What a panic, a full memory and a full stack are called. The module is unusable after them. */
const FATAL = ["RuntimeError", "RangeError", "InternalError"];

interface Running<Api> {
  worker: Worker;
  api: Promise<{ remote: Remote<Api> }>;
  /** Fails each call that is under way. */
  calls: Set<(error: Error) => void>;
}

/** A worker that starts when it is first called, and again after it has crashed or was stopped. */
export class Background<Api> {
  #running?: Running<Api>;

  constructor(
    private spawn: () => Worker,
    private prepare: (api: Remote<Api>) => Promise<unknown>,
    private onCrash?: (error: Error) => void,
  ) {}

  call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const running = (this.#running ??= this.#start());
    return new Promise((resolve, reject) => {
      running.calls.add(reject);
      void running.api
        .then(({ remote }) => work(remote))
        .then(resolve, (error: Error) => {
          if (FATAL.includes(error.name) && running === this.#running) this.#crash(CRASH);
          reject(error);
        })
        .finally(() => running.calls.delete(reject));
    });
  }

  /** Ends it at once. The calls that are under way fail with `reason`. */
  stop(reason: Error = new DOMException("stopped", "AbortError")): void {
    this.#running?.worker.terminate();
    this.#running?.calls.forEach((fail) => fail(reason));
    this.#running = undefined;
  }

  #start(): Running<Api> {
    const worker = this.spawn();
    const remote = wrap<Api>(worker);
    const absent = "the background worker could not be fetched; go online, and reload";
    worker.onerror = (event) => this.#crash(event instanceof ErrorEvent ? CRASH : absent);
    const api = this.prepare(remote).then(
      () => ({ remote }),
      (error: Error) => {
        if (worker === this.#running?.worker) this.#crash(`it could not start: ${error.message}`);
        throw error;
      },
    );
    return { worker, api, calls: new Set() };
  }

  #crash(words: string): void {
    this.stop(new Error(words));
    this.onCrash?.(new Error(words));
  }
}
