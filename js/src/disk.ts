// Node's file system.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { getSystemErrorMap } from "node:util";
import type { Disk } from "./platform.js";

/** Runs `work`, and words any failure of the system as the command does. */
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

/**
 * Follows the links in `path`. A missing file gives its nearest existing folder, so that no answer reveals which
 * files exist. The result is undefined if the missing part of the path may climb out of that folder.
 */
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

/** Compares the paths' spellings, and touches no file. */
function isSpeltWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Recognises Windows' paths to a server or a device, which start with two slashes. */
function isNetworkPath(path: string): boolean {
  return process.platform === "win32" && resolve(path).startsWith("\\\\");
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
    reporting(() => readdirSync(folder, { withFileTypes: true })).map((entry) => [
      entry.name,
      entry.isDirectory(),
    ]),

  isWithin(path, folder) {
    // To resolve a network path, Windows signs in to that server with the user's credentials.
    if (isNetworkPath(path) && !isSpeltWithin(path, folder)) return false;
    try {
      const real = nearestRealPath(path);
      return real !== undefined && isSpeltWithin(real, realpathSync.native(folder));
    } catch {
      return false;
    }
  },
};
