// The files that the user has added. They belong to one entry of the tab's history, which a reload keeps and
// a link does not, so a stranger's scene finds none of them.

import { delMany, get, keys, set } from "idb-keyval";

export type UserFiles = ReadonlyMap<string, ArrayBuffer>;

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

/** Where storage is refused, files last until the page is closed. */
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

/** Whether they will outlast a reload. */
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
