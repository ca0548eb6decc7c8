import { readFileSync, statSync } from 'node:fs';
import { resolveInside } from '@epiphany/workspace';

/** The bytes of a regular file of the workspace; undefined if it is outside, too large or not there to read. */
export function readInside(root: string, path: string, maxBytes: number): Buffer | undefined {
  try {
    const file = resolveInside(root, path);
    if (file === undefined) return undefined;
    const stats = statSync(file);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

export function readTextInside(root: string, path: string, maxBytes: number): string | undefined {
  const bytes = readInside(root, path, maxBytes);
  return bytes && new TextDecoder().decode(bytes);
}
