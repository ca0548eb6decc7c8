import { userCommandFragment } from '@epiphany/context';
import { contextItemOf, withNotes } from '@epiphany/protocol';
import { toolContextOf } from '../loop/call-tools.js';
import type { Loop } from '../loop/loop.js';
import { perform } from '../loop/perform.js';
import { preparePrompt } from '../loop/prompt.js';
import type { Terminals } from '../tools/terminal.js';

/** A turn with no request to the model: the user's own command, which the sandbox is not there to hold back. */
export async function runUserCommand(loop: Loop, terminals: Terminals, command: string): Promise<void> {
  await preparePrompt(loop, { fresh: true });
  const launch = { command, cwd: loop.cwd, policy: { type: 'dangerFullAccess' } } as const;
  const step = await terminals.start(launch, toolContextOf(loop), {
    waitMs: Number.POSITIVE_INFINITY,
    maxTokens: undefined,
  });
  const { outcome, notes } = await perform(
    loop.callbacks,
    { name: 'exec_command', input: JSON.stringify({ cmd: command }) },
    step,
  );
  if (!outcome.ok) throw outcome.error;
  const told = userCommandFragment(withNotes(outcome.result.output, notes));
  await loop.log.append({ type: 'history', payload: contextItemOf(told) });
  loop.signal.throwIfAborted();
}
