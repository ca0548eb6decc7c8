/** Stable: clients find these in `error.data.code`. */
export type ErrorCode =
  | 'invalidParams'
  | 'invalidPatch'
  | 'invalidQuery'
  | 'invalidConfig'
  | 'invalidMap'
  | 'revisionConflict'
  | 'previewOutdated'
  | 'threadNotFound'
  | 'threadNotLoaded'
  | 'threadNotActive'
  | 'threadBusy'
  | 'threadHeld'
  | 'turnNotFound'
  | 'notFound'
  | 'notApproved'
  | 'interrupted'
  | 'modelNotConfigured'
  | 'limitExceeded'
  | 'unsupportedFormat'
  | 'storageFailed';

export const isRefusal = (error: unknown): error is EpiphanyError =>
  error instanceof EpiphanyError && error.code === 'notApproved';

/** The `reason` of an item to which the user said no. Any other that was declined met a rule or a mode. */
export const DECLINED = 'The user declined it.';

/** A refusal that names its cause. Its message is fit to show to a user or a model, with no stack trace. */
export class EpiphanyError extends Error {
  override readonly name = 'EpiphanyError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
