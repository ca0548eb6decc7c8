import { randomBytes } from 'node:crypto';
import { clip } from '@epiphany/protocol';

export const newCheckId = (): string => `check-${randomBytes(4).toString('hex')}`;

/** Where a runner gives its verdict. */
export const lastLineOf = (output: string): string => clip(output.trimEnd().split('\n').at(-1)?.trim() ?? '', 200);
