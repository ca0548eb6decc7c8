import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { writeWhole } from '@epiphany/workspace';

/** Runs a write, and turns the system's refusal into one that a user can act on. */
export function storing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw storageError(path, error);
  }
}

export function storageError(path: string, cause: unknown): EpiphanyError {
  const advice = 'Free some disk space or mend the permissions, and try again.';
  return new EpiphanyError('storageFailed', `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause });
}

/** No reader ever sees half of the file. */
export const storeFile = (path: string, data: string | Uint8Array, options: { durable: boolean }): void =>
  storing(path, () => writeWhole(path, data, options));
