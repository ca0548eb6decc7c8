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

export const errnoOf = (error: unknown): unknown =>
  error instanceof Error && 'code' in error ? error.code : undefined;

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
