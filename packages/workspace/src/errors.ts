import { EpiphanyError, errnoOf } from '@epiphany/protocol';

export type WorkspaceErrorCode =
  'notAFolder' | 'tooBroad' | 'tooManyFiles' | 'tooLarge' | 'storeFailed' | 'snapshotMissing' | 'restoreFailed';

/** Its message is for users: what happened, to what, and what to do next. */
export class WorkspaceError extends Error {
  override readonly name = 'WorkspaceError';
  readonly code: WorkspaceErrorCode;

  constructor(code: WorkspaceErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A failure to list a folder, as clients are told of it. Any other error stays as it is. */
export const listingRefusal = (error: unknown): unknown =>
  error instanceof WorkspaceError
    ? new EpiphanyError(error.code === 'notAFolder' ? 'notFound' : 'limitExceeded', error.message, { cause: error })
    : error;

/** Whether a file system call failed because nothing is at that path. */
export const isAbsent = (error: unknown): boolean => errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR';

/** For calls whose failure only means that there is no answer. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
