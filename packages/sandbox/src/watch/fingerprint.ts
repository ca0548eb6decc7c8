import { hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { errnoOf } from '@epiphany/protocol';

const MAX_HASHED_BYTES = 256 * 1024;

/**
 * Stands for what a file holds, or for its absence. Times are left out, since a command sets those unseen. Undefined
 * for anything but a readable file, and for one that `isQuiet` turns down.
 */
export function fingerprintOf(path: string, isQuiet: (fd: number) => boolean = () => true): string | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    if (!fstatSync(fd).isFile() || !isQuiet(fd)) return undefined;
    const { ino, size } = fstatSync(fd);
    return size > MAX_HASHED_BYTES ? `${ino} ${size}` : hash('sha1', readFileSync(fd), 'base64');
  } catch (error) {
    return errnoOf(error) === 'ENOENT' ? 'absent' : undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
