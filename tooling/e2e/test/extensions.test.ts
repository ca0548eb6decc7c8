import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Harness } from '@epiphany/core';
import { defineTool } from '@epiphany/protocol';
import { readText } from '@epiphany/test-kit';
import { call, outputsIn, patch, shell } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { makeSetting } from './server.js';

/** One turn of a harness with this extension. */
async function turnWith(extension, ...steps) {
  const { model, home, cwd } = await makeSetting();
  const harness = new Harness({ home, cwd, extensions: [extension] });
  onTestFinished(() => harness.close());
  const session = await harness.startThread({ cwd });
  model.play(...steps);
  await session.startTurn([{ type: 'text', text: 'go', text_elements: [] }]);
  await session.idle();
  return { cwd, request: model.requests[0].body, outputs: outputsIn(model.requests.at(-1)) };
}

test('a tool from outside core is offered, has its arguments checked, and is run', async () => {
  const add = defineTool({
    name: 'add',
    description: 'Adds two numbers.',
    input: z.object({ a: z.number(), b: z.number() }),
    run: async ({ a, b }) => ({ output: `${a + b}` }),
  });
  const steps = [call('add', { a: 2, b: 3 }), call('add', { a: 2 })];
  const { request, outputs } = await turnWith(() => ({ tools: () => [add] }), ...steps);
  expect(request.tools).toContainEqual(expect.objectContaining({ name: 'add', description: 'Adds two numbers.' }));
  expect(outputs).toEqual(['5', expect.stringContaining('Bad arguments. b:')]);
});

test('a rule from outside core refuses calls of the built-in tools before they do anything', async () => {
  const isBarred = (effect) =>
    effect?.type === 'edit'
      ? effect.paths.some((path) => basename(path) === 'barred')
      : effect?.run?.command.includes('barred');
  const rule = { beforeTool: ({ effect }) => (isBarred(effect) ? { refusal: 'That file is barred.' } : undefined) };
  const steps = [patch('*** Add File: barred', '+x'), shell('touch barred'), patch('*** Add File: free', '+x')];
  const { cwd, outputs } = await turnWith(() => rule, ...steps);
  expect(outputs).toEqual(['is barred.', 'is barred.', 'Applied'].map((words) => expect.stringContaining(words)));
  expect([existsSync(join(cwd, 'barred')), readText(cwd, 'free')]).toEqual([false, 'x\n']);
});
