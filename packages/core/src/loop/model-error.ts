import type { ModelFailure } from '@epiphany/model';
import type { TurnError } from '@epiphany/protocol';

const INFO: Record<ModelFailure['kind'], TurnError['codexErrorInfo']> = {
  overflow: 'contextWindowExceeded',
  auth: 'unauthorized',
  quota: 'usageLimitExceeded',
  rateLimit: 'rateLimitExceeded',
  server: 'serverOverloaded',
  badRequest: 'badRequest',
  connection: 'other',
  aborted: 'other',
};

export const turnErrorOf = ({ kind, message }: ModelFailure): TurnError => ({ message, codexErrorInfo: INFO[kind] });

/** A failure of the model that ends the turn. */
export class ModelError extends Error {
  readonly info: TurnError['codexErrorInfo'];

  constructor(failure: ModelFailure) {
    super(failure.message);
    this.info = INFO[failure.kind];
  }
}
