import { Masks, secretsIn } from '@epiphany/sandbox';

/**
 * Masks what looks like a secret in a message of the user's, which is stored as it was typed. It was meant for one
 * thread, and another may have another provider. Private keys are left to the masks, which know where one ends.
 */
export const pastedSecretsIn = (message: string): Masks =>
  new Masks().add(secretsIn('pasted', message).filter(({ value }) => !value.startsWith('-----')));
