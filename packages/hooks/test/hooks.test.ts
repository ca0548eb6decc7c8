import { makeFolder, readText } from '@epiphany/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { ThreadHooks } from '../src/index.js';

function turnWith(...definitions) {
  const [folder, warnings, controller] = [makeFolder(), [], new AbortController()];
  const hooks = new ThreadHooks({
    hooks: () =>
      definitions.map((hook) => ({ event: 'PreToolUse', file: 'hooks.json', folder, isIntact: () => true, ...hook })),
    facts: () => ({ session_id: 'a', cwd: folder }),
    env: () => ({ PATH: process.env.PATH ?? '' }),
    isResumed: false,
    isPlanning: () => false,
    mask: (text) => text,
    warn: (message) => warnings.push(message),
  });
  onTestFinished(() => hooks.close());
  const { signal } = controller;
  const halt = () => controller.abort();
  const callbacks = hooks.callbacks({
    id: 't',
    signal,
    isRequest: true,
    lastMessage: () => '',
    ask: async () => {},
    halt,
  });
  const run = (command) =>
    callbacks.beforeTool({
      name: 'exec_command',
      input: '{}',
      itemId: 'i',
      effect: { type: 'command', run: { command } },
    });
  return { folder, warnings, run, halt };
}
const says = (json) => `echo '${JSON.stringify(json)}'`;

test.each([
  [{}, true],
  [{ matcher: '*' }, true],
  [{ matcher: 'Edit | bash' }, true],
  [{ matcher: '^Ba.*' }, true],
  [{ matcher: 'exec_command' }, true],
  [{ matcher: 'Bas' }, false],
  [{ if: 'Bash(git push:*)' }, true],
  [{ if: 'Bash(rm *)' }, false],
  [{ if: 'Edit(*.ts)' }, false],
])('a hook with %j hears of a git push: %s', async (fields, hears) => {
  expect((await turnWith({ command: 'exit 2', ...fields }).run('cd a && git  push')) !== undefined).toBe(hears);
});

test.each([
  [says({ hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'Why' } }), /blocked it: Why$/],
  [says({ hookSpecificOutput: { updatedInput: { command: 'ls -n' } } }), /made with: \{"command":"ls -n"\}/],
  ['sleep 60 & echo Why >&2; exit 2', /blocked it: Why$/],
])('%s refuses the call', async (command, refusal) => {
  expect((await turnWith({ command }).run('ls')).refusal).toMatch(refusal);
});

test('a hook that fails blocks nothing and is named, and one that stands twice runs once', async () => {
  const command = 'echo x >> runs; echo Broken >&2; exit 1';
  const { run, warnings, folder } = turnWith({ command }, { command, matcher: 'Bash' }, { command: 'echo {' });
  expect(await run('x'.repeat(200_000))).toBeUndefined();
  expect(warnings.toSorted((a, b) => a.length - b.length).reverse()).toEqual([
    expect.stringMatching(/exited with 1: Broken$/),
    expect.stringContaining('JSON that cannot be read'),
  ]);
  expect(readText(folder, 'runs')).toBe('x\n');
});

test('an interrupt ends a hook, and a hook can end the turn', async () => {
  const waiting = turnWith({ command: 'sleep 60' });
  const call = waiting.run('ls');
  waiting.halt();
  await expect(call).rejects.toThrow('aborted');
  const ending = turnWith({ command: says({ continue: false, stopReason: 'Enough' }) });
  await expect(ending.run('ls')).rejects.toThrow('aborted');
  expect([waiting.warnings, ending.warnings]).toEqual([[], ['A PreToolUse hook ended the turn: Enough']]);
});
