import { expect, test } from 'vitest';
import { methods, notifications, protocolJsonSchema } from '../src/index.js';

test('the committed JSON Schema is current (`pnpm test -u` rewrites it)', async () => {
  await expect(`${JSON.stringify(protocolJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../protocol.schema.json');
});

test("exactly Epiphany's own methods and notifications are experimental", () => {
  for (const [name, entry] of Object.entries({ ...methods, ...notifications })) {
    expect(entry.experimental, name).toBe(name.includes('/epiphany/') || undefined);
  }
});

test("params take the nulls and unknown fields that Codex's clients send", () => {
  const sent = { model: null, cwd: null, sandbox: null, historyMode: 'paginated', permissions: ':read-only' };
  expect(methods['thread/start'].params.parse(sent)).toEqual({
    model: null,
    cwd: null,
    sandbox: null,
    permissions: ':read-only',
  });
});

test('a param of the wrong type is refused by its path', () => {
  const { error } = methods['turn/start'].params.safeParse({ threadId: 5, input: [{ type: 'text' }] });
  expect(error?.issues.map((issue) => issue.path.join('.'))).toEqual(['threadId', 'input.0.text']);
});
