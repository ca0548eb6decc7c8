import type { Step } from './model/step.js';
import { call, patch, shell } from './model/steps.js';

interface Rig<Turn> {
  thread(state: object): Promise<string>;
  turn(threadId: string, request: string, ...steps: Step[]): Promise<Turn>;
}

/** A thread whose second turn changed a file, added one, changed the state and ran a check. */
export async function twoTurns<Turn>(startRig: (options: object) => Promise<Rig<Turn>>, options = {}) {
  const rig = await startRig({ files: { 'a.txt': 'zero\n' }, ...options });
  const threadId = await rig.thread({ objective: 'First aim' });
  const first = await rig.turn(threadId, 'one', shell('echo one > a.txt'));
  const second = await rig.turn(
    threadId,
    'two',
    shell('echo two > a.txt'),
    patch('*** Add File: b.txt', '+b'),
    call('epiphany_update', { patch: { objective: 'Second aim' } }),
    call('epiphany_check', { command: 'echo fine' }),
  );
  return { rig, threadId, first, second };
}
