// Files in memory: recognising, comparing and copying them.

import { typeName } from "./checks.js";

/** A file's contents. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || typeName(value) === "ArrayBuffer";
}

/** Views the same memory as plain bytes, without copying it. */
export function viewOf(bytes: Bytes): Uint8Array {
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Compares four bytes at a time, since a photo is compared at every call. */
export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const wordsOfA = wordsOf(a);
  const wordsOfB = wordsOf(b);
  let at = 0;
  for (; at + 4 <= a.length; at += 4) {
    if (wordsOfA.getInt32(at, true) !== wordsOfB.getInt32(at, true)) return false;
  }
  for (; at < a.length; at++) {
    if (a[at] !== b[at]) return false;
  }
  return true;
}

/** A copy of a caller's bytes. Snapshots with equal ids have equal contents, so the engine caches by the id. */
export interface Snapshot {
  bytes: Uint8Array;
  id: number;
}

let lastId = 0;

export function takeSnapshot(bytes: Bytes): Snapshot {
  return { bytes: viewOf(bytes).slice(), id: ++lastId };
}

const MAX_SNAPSHOTS = 32;
const MAX_SNAPSHOT_BYTES = 32 << 20;

/** Keeps recent snapshots, so that the engine decodes a photo once, and anew only if its buffer has been changed. */
export class Snapshots {
  /** The most recently used snapshot comes first. */
  #kept: Snapshot[] = [];

  /** Gives a snapshot with these contents. The latest is kept whatever its size, and older ones as room allows. */
  of(bytes: Bytes): Snapshot {
    const view = viewOf(bytes);
    const latest = this.#kept.find((snapshot) => sameBytes(snapshot.bytes, view)) ?? takeSnapshot(view);
    const kept = [latest];
    let totalBytes = view.length;
    for (const older of this.#kept.filter((snapshot) => snapshot !== latest)) {
      totalBytes += older.bytes.length;
      if (totalBytes > MAX_SNAPSHOT_BYTES || kept.length === MAX_SNAPSHOTS) break;
      kept.push(older);
    }
    this.#kept = kept;
    return latest;
  }
}
