import { makeFolder } from '@epiphany/test-kit';
import { startScriptedModel } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isHeld, runnerLock } from '@epiphany/rollout';
import { Harness } from '../src/index.js';

const GO = [{ type: 'text', text: 'go', text_elements: [] }];

async function startSession() {
  const model = await startScriptedModel([], { fallback: 'ok' });
  const overrides = ['model=scripted', 'model_provider=scripted', `model_providers.scripted.base_url=${model.baseUrl}`];
  const harness = new Harness({ home: makeFolder(), overrides });
  onTestFinished(() => harness.close().then(() => model.close()));
  return { harness, session: await harness.startThread({ cwd: makeFolder(), sandbox: 'danger-full-access' }) };
}

test('a turn whose end could not be written ends once for listeners, and the next turn closes it', async () => {
  const { session } = await startSession();
  const { rollout } = session.log;
  const write = rollout.write.bind(rollout);
  const failing = vi.spyOn(rollout, 'write').mockImplementation((records) => {
    if (records.at(-1).type === 'turn_completed') throw new Error('No space left');
    write(records);
  });
  const heard = [];
  session.subscribe(({ type, turn }) => type === 'turnCompleted' && heard.push(turn.status));
  await session.startTurn(GO);
  await session.idle();
  failing.mockRestore();
  await session.startTurn(GO);
  await session.idle();
  expect(heard).toEqual(['failed', 'completed']);
  const stored = rollout.readAll().filter(({ type }) => type === 'turn_completed');
  expect(stored.map(({ payload }) => payload.status)).toEqual(['interrupted', 'completed']);
});

test('a session that closes as its turn starts leaves no turn open and no lock held', async () => {
  const { harness, session } = await startSession();
  await Promise.all([session.startTurn(GO), harness.unload(session)]);
  expect(isHeld(harness.home, runnerLock(session.id))).toBe(false);
  expect((await harness.loadThread(session.id)).view.openTurn).toBeUndefined();
});

test('a closed session refuses all work, and takes no lock', async () => {
  const { harness, session } = await startSession();
  await harness.unload(session);
  const closed = { code: 'threadNotLoaded' };
  await expect(session.startTurn(GO)).rejects.toMatchObject(closed);
  await expect(session.state.update({ objective: 'Late' })).rejects.toMatchObject(closed);
  await expect(session.state.read({ revision: 1 })).rejects.toMatchObject(closed);
  expect(isHeld(harness.home, runnerLock(session.id))).toBe(false);
});
