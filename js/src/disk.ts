// Node's file system.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { getSystemErrorMap } from "node:util";
import type { Disk } from "./platform.js";

/** Words a failure as the command does. */
function reporting<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const { errno = 0 } = cause as NodeJS.ErrnoException;
    const words = getSystemErrorMap().get(errno)?.[1];
    if (!words) throw cause;
    throw new Error(`${words.charAt(0).toUpperCase()}${words.slice(1)} (os error ${-errno})`, { cause });
  }
}

/** A missing file is judged by its nearest existing folder, so that the answer does not tell which files exist. */
function nearestRealPath(path: string): string | undefined {
  for (let start = path; ; start = dirname(start)) {
    try {
      const real = realpathSync.native(start);
      return path.slice(start.length).split(/[/\\]/).includes("..") ? undefined : real;
    } catch {
      if (dirname(start) === start) return undefined;
    }
  }
}

export const disk: Disk = {
  // The engine knows only forward slashes.
  path: (place) => (typeof place === "string" ? place : fileURLToPath(place)).replaceAll(sep, "/"),

  find(path) {
    const found = reporting(() => statSync(path, { bigint: true }));
    const other = found.isDirectory() ? "folder" : "other";
    return {
      kind: found.isFile() ? "file" : other,
      bytes: Number(found.size),
      version: BigInt.asUintN(63, found.mtimeNs),
    };
  },

  read: (path) => reporting(() => readFileSync(path)),

  list: (folder) =>
    reporting(() => readdirSync(folder, { withFileTypes: true })).map((entry) =>
      entry.isDirectory() ? `${entry.name}/` : entry.name,
    ),

  isWithin(path, folder) {
    try {
      const real = nearestRealPath(path);
      const way = real === undefined ? ".." : relative(realpathSync.native(folder), real);
      return way.split(sep)[0] !== ".." && !isAbsolute(way);
    } catch {
      return false;
    }
  },
};
