import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig, statuses, text } from './rig.js';

const outputSchema = { type: 'object', properties: { count: { type: 'integer' } } };
/** As Ollama does it: under a format, the model can write nothing else. */
const orJson = (step) => (request) => (request.body.format ? '{"count":1}' : step);

async function start() {
  const rig = await startRig({ wire: 'ollama' });
  rig.model.pages['/api/tags'] = { models: [] };
  const threadId = await rig.thread();
  return {
    rig,
    session: rig.session(threadId),
    ask: (...steps) => rig.send(threadId, { input: text('Count.'), outputSchema }, steps),
    bound: () => rig.model.requests.map(({ body }) => Boolean(body.format)),
  };
}

test('where a schema stops calls, the model works first, and then answers under it', async () => {
  const { rig, ask, bound } = await start();
  const turn = await ask(orJson(shell('true')), orJson('One.'), orJson('Never.'));
  expect([statuses(turn), turn.items.at(-1).text]).toEqual([['completed'], '{"count":1}']);
  expect(bound()).toEqual([false, false, true]);
  expect(rig.model.requests.at(-1).body.messages.at(-1).content).toContain(JSON.stringify(outputSchema));
});

test('a steer during that answer gets the tools back, and an answer of its own', async () => {
  const { session, ask, bound } = await start();
  const steered = () => session.steer(session.runner.turn.id, text('Again.')).then(() => '{"count":1}');
  await ask('One.', steered, 'Two.', '{"count":2}');
  expect(bound()).toEqual([false, true, false, true]);
});
