// Keeping the files that the user has added. They belong to one entry of the tab's history. A reload keeps
// that entry and a link does not, so a stranger's scene finds none of the files.

import { delMany, get, keys, set } from "idb-keyval";

export type UserFiles = ReadonlyMap<string, ArrayBuffer>;

/**
 * Other tabs' files are deleted once they are thirty days old. Each key starts with the time at which it was
 * made.
 */
const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

/** Returns the files of this entry of the history. Where the browser refuses storage, there are none. */
export async function restoreFiles(): Promise<UserFiles> {
  try {
    const key: string | undefined = history.state?.files;
    const isOld = (other: string) => other !== key && Number.parseInt(other, 10) < Date.now() - KEPT_FOR_MS;
    await delMany((await keys<string>()).filter(isOld));
    return (key && (await get(key))) || new Map();
  } catch {
    return new Map();
  }
}

/** Stores the files, and returns whether they will outlast a reload. */
export async function storeFiles(files: UserFiles): Promise<boolean> {
  const key: string = history.state?.files ?? `${Date.now()}-${Math.random()}`;
  try {
    history.replaceState({ files: key }, "");
    await set(key, files);
    return true;
  } catch {
    return false;
  }
}
