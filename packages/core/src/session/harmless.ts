import type { Effect } from '@epiphany/protocol';
import { isReadOnlyCommand } from '@epiphany/sandbox';

/** Whether a command only reads. Another folder's git config, or the user's profile, can make any command run programs. */
export const isHarmless = async ({ run, login }: Extract<Effect, { type: 'command' }>, cwd: string): Promise<boolean> =>
  !login && run.cwd === cwd && isReadOnlyCommand(run.command);
