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

test.each([
  ['chat', 'qwen3-coder', 'gateway', [false, false, true]],
  ['responses', 'qwen3-coder', 'vllm', [false, false, true]],
  ['chat', 'gpt-4o', 'llamacpp', [false, false, true]],
  ['responses', 'openai/gpt-oss-20b', 'gateway', [false, false, true]],
  ['chat', 'gpt-5.5', 'gateway', [true, true]],
  ['responses', 'team-model', 'gateway', [true, true]],
])("on a provider of the user's with %s, %s of %s is under the schema in %j", async (wire, model, owner, bound) => {
  const rig = await startRig({ wire });
  rig.model.pages['/v1/models'] = { data: [{ id: model, owned_by: owner }] };
  await rig.send(await rig.thread(undefined, { model }), { input: text('Count.'), outputSchema }, [shell('true')]);
  expect(rig.model.requests.map(({ body }) => Boolean(body.response_format ?? body.text?.format))).toEqual(bound);
});
