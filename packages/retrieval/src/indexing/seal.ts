import { crc32 } from 'node:zlib';

/** Raise it whenever the same files would be saved differently: what other versions saved is then rebuilt. */
export const FORMAT_VERSION = 5;

/** Whatever is saved starts with a checksum of the rest, and the version. */
export const SEAL_BYTES = 8;

/** Fills in the first bytes, which were left free. */
export function seal(bytes: Uint8Array, version = FORMAT_VERSION): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  view.setUint32(4, version, true);
  view.setUint32(0, crc32(bytes.subarray(4)), true);
}

/** Whether the bytes are whole, undamaged and of this version. */
export function isIntact(bytes: Uint8Array, version = FORMAT_VERSION): boolean {
  if (bytes.length < SEAL_BYTES) return false;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return view.getUint32(4, true) === version && view.getUint32(0, true) === crc32(bytes.subarray(4));
}
