// The page's side of a drawing worker: it sends tasks, and hands each answer to whoever asked.

import type { UserFiles } from "./stored-files";
import type { Problem, Tasks } from "./worker";

/** A task ends with either its value or a problem. Its promise is never rejected. */
export type Outcome<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };
type Result<Task extends keyof Tasks> = Outcome<Awaited<ReturnType<Tasks[Task]>>>;

/** Runs tasks in one worker, which it starts when the first task comes. */
export class Painter {
  /** These wait for the answers, which the worker gives in the order of the tasks. */
  #waiting: ((outcome: Outcome<never>) => void)[] = [];
  #files: UserFiles = new Map();
  #worker: Worker | undefined;

  run<Task extends keyof Tasks>(task: Task, argument: Parameters<Tasks[Task]>[0]): Promise<Result<Task>> {
    const worker = this.#worker ?? this.#start();
    worker.postMessage([task, argument]);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  setFiles(files: UserFiles): void {
    this.#files = files;
    if (this.#worker) this.run("setFiles", files);
  }

  /** Gives up all that is under way. The next task starts a new worker. */
  stop(message: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.splice(0)) resolve({ problem: { message } });
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    worker.onerror = (event) => this.stop(event.message ?? "the drawing worker cannot be loaded");
    this.#worker = worker;
    this.run("setFiles", this.#files);
    return worker;
  }
}

/**
 * Wraps `work` so that it never runs twice at once. However many calls come during a run, they cause one more
 * run after it. `isStale` tells `work` that such a call has come.
 */
export function coalesced(work: (isStale: () => boolean) => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work(() => isWanted);
      }
    } finally {
      isRunning = false;
    }
  };
}
