import { readFileSync, statSync } from 'node:fs';
import { EpiphanyError, type StoredImage } from '@epiphany/protocol';
import type { Blobs } from './blobs.js';

const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** The formats that every provider takes, by how their files start. */
const IMAGE_TYPES = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

export function readAttachment(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new EpiphanyError('invalidParams', `${path} is not a file.`);
  if (stats.size > MAX_FILE_BYTES)
    throw new EpiphanyError('limitExceeded', `${path} is over ${MAX_FILE_BYTES >> 20} MB.`);
  return readFileSync(path);
}

export function storeImage(blobs: Blobs, bytes: Buffer, name: string): StoredImage {
  const start = bytes.toString('latin1', 0, 12);
  const mediaType = Object.entries(IMAGE_TYPES).find(([, signature]) => signature.test(start))?.[0];
  if (!mediaType) throw new EpiphanyError('invalidParams', `${name} is not a PNG, JPEG, GIF or WebP image.`);
  return { type: 'image', blob: blobs.put(bytes, { durable: true }), media_type: mediaType };
}

/** Undefined for any URL but a base64 `data:` one. */
export function bytesOfDataUrl(url: string): Buffer | undefined {
  const header = /^data:[^,]*;base64,/.exec(url)?.[0];
  return header ? Buffer.from(url.slice(header.length), 'base64') : undefined;
}
