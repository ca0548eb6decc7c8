import { readSmall, resolveInside } from '@epiphany/workspace';

/** The bytes of a regular file of the workspace; undefined if it is outside, too large or not there to read. */
export function readInside(root: string, path: string, maxBytes: number): Buffer | undefined {
  const file = resolveInside(root, path);
  return file === undefined ? undefined : readSmall(file, maxBytes);
}

export function readTextInside(root: string, path: string, maxBytes: number): string | undefined {
  const bytes = readInside(root, path, maxBytes);
  return bytes && new TextDecoder().decode(bytes);
}
