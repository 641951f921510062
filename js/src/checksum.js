// The checksum of the package's fonts and dictionaries. This file is JavaScript, since the build runs it
// before anything is compiled.

const FNV_PRIME = 16777619;

/**
 * Computes FNV-1a, a word at a time. The sum tells a damaged file from a sound one, and is no defence against forgery.
 * @param {Uint8Array} bytes
 */
export function checksum(bytes) {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = bytes.length;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) sum = Math.imul(sum ^ words.getInt32(at, true), FNV_PRIME);
  for (; at < bytes.length; at++) sum = Math.imul(sum ^ words.getUint8(at), FNV_PRIME);
  return sum;
}
