import { Blobs, Home } from '@epiphany/rollout';
import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { toolResultOf } from '../src/result.js';

const data = Buffer.alloc(300, 'A').toString('base64');
const audio = { type: 'audio', data, mimeType: 'audio/wav' };
const NAMED = '[Audio (audio/wav, 300 bytes) is left out.]';
const GONE = '"[Bytes are left out.]"';
const say = (text) => ({ type: 'text', text });

test.each([
  ['the same parts', [audio], { content: [audio] }, NAMED],
  ["a part's bytes", [audio], { sound: data, seconds: 2 }, `${NAMED}\n{"sound":${GONE},"seconds":2}`],
  ['a blob of its own', [], { file: { mimeType: 'a/b', blob: data } }, `{"file":{"mimeType":"a/b","blob":${GONE}}}`],
  ['a data address', [], { urls: [`data:audio/wav;base64,${data}`] }, `{"urls":[${GONE}]}`],
  ['the same text', [say('one\ntwo')], { result: 'one\ntwo' }, 'one\ntwo'],
  ['more than the text', [say('one')], { result: 'one', more: true }, 'one\n{"result":"one","more":true}'],
  ['a long word', [], { gene: 'ACGT'.repeat(99) }, `{"gene":"${'ACGT'.repeat(99)}"}`],
])('structured content with %s reaches the model once, and never as base64', (_, content, structured, output) => {
  const blobs = new Blobs(new Home(makeFolder()));
  expect(toolResultOf({ content, structuredContent: structured }, blobs)).toMatchObject({ output, structured });
});
