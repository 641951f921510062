import { typeName } from "./checks.js";

/** A file's contents. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || typeName(value) === "ArrayBuffer";
}

export function viewOf(bytes: Bytes): Uint8Array {
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const [first, second] = [wordsOf(a), wordsOf(b)];
  let at = 0;
  for (; at + 4 <= a.length; at += 4)
    if (first.getInt32(at, true) !== second.getInt32(at, true)) return false;
  for (; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** A copy of a caller's bytes. Equal versions have equal contents. */
export interface Snapshot {
  bytes: Uint8Array;
  version: number;
}

const MOST_SNAPSHOTS = 32;
const MOST_SNAPSHOT_BYTES = 32 << 20;

/** Recent copies, so that the engine decodes a photo once, and anew if its buffer has been written to. */
export class Snapshots {
  /** The latest first. */
  #kept: Snapshot[] = [];
  #made = 0;

  of(bytes: Bytes): Snapshot {
    const view = viewOf(bytes);
    const known = this.#kept.find((kept) => sameBytes(kept.bytes, view));
    const snapshot = known ?? { bytes: view.slice(), version: ++this.#made };
    let total = view.length;
    const older = this.#kept.filter((kept) => {
      if (kept === snapshot) return false;
      total += kept.bytes.length;
      return total <= MOST_SNAPSHOT_BYTES;
    });
    this.#kept = [snapshot, ...older].slice(0, MOST_SNAPSHOTS);
    return snapshot;
  }
}
