import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isAbsent } from '@epiphany/workspace';
import { storeFile } from './files.js';
import type { Home } from './home.js';

/** Bytes stored once, under their SHA-256: images, anchored text and the output of checks. */
export class Blobs {
  constructor(private readonly home: Home) {}

  path(digest: string): string {
    return this.home.path('blobs', digest.slice(0, 2), digest.slice(2));
  }

  put(data: string | Uint8Array, { durable = false } = {}): string {
    const digest = hash('sha256', data);
    if (!existsSync(this.path(digest))) storeFile(this.path(digest), data, { durable });
    return digest;
  }

  get(digest: string): Buffer | undefined {
    // A digest may come from a cloned map, so it is no path until it is known to be one.
    if (!/^[0-9a-f]{64}$/.test(digest)) return undefined;
    try {
      return readFileSync(this.path(digest));
    } catch (error) {
      if (isAbsent(error)) return undefined;
      throw error;
    }
  }
}
