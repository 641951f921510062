import type { UserFiles } from "./stored-files";
import type { Problem, Tasks } from "./worker";

export type Outcome<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };
type Result<Task extends keyof Tasks> = Outcome<Awaited<ReturnType<Tasks[Task]>>>;

/** A worker that draws. */
export class Painter {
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

/** Makes `work` run once more after it ends if it was asked for meanwhile, however often. */
export function coalesced(work: (isStale: () => boolean) => Promise<void>): () => Promise<void> {
  let [isRunning, isWanted] = [false, false];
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
