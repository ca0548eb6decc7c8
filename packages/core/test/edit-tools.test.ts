import { join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { readText, requires, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig, statuses } from './rig.js';

const hasSandbox = requires('a sandbox', (await sandboxStatus()).available, 'the test of the private /tmp');
const read = (path) => call('read_file', { path });
const edit = (path, old_string, new_string) => call('edit_file', { path, old_string, new_string });
const write = (path, content) => call('write_file', { path, content });
const together = (...steps) => ({ calls: steps.flatMap(({ calls }) => calls) });

test.each([
  ['gpt-5.5', '', 'apply_patch'],
  ['openai/gpt-oss-20b', '', 'apply_patch'],
  ['claude-sonnet-5-6', '', 'edit_file'],
  ['qwen3-coder', 'edit_tool = "apply_patch"', 'apply_patch'],
  ['gpt-5.5', 'edit_tool = "edit_file"', 'edit_file'],
])('%s with %j is offered and told of %s alone, and either tool works', async (model, config, offered) => {
  const rig = await startRig({ config });
  await rig.turn(await rig.thread(undefined, { model }), 'go', patch('*** Add File: a', '+1'), edit('a', '1', '2'));
  expect(new Set(rig.model.requests[0].raw.match(/apply_patch|edit_file/g))).toEqual(new Set([offered]));
  expect(rig.model.requests[0].body.instructions).toContain(offered);
  expect(readText(rig.cwd, 'a')).toBe('2\n');
});

test('edits are shown, noted in the ledger and undone as patches are', async () => {
  const rig = await startRig({ files: { 'a.txt': '\ufeffone\r\ntwo\r\n' } });
  const threadId = await rig.thread({ objective: 'Count' });
  const turn = await rig.turn(threadId, 'go', read('a.txt'), edit('a.txt', 'one\ntwo', '1\n2'), write('b/c.txt', 'c'));
  expect(rig.outputs()[0]).toBe('1\tone\n2\ttwo');
  expect(turn.items.filter(({ type }) => type === 'fileChange')).toHaveLength(2);
  expect(readText(rig.cwd, 'a.txt')).toBe('\ufeff1\r\n2\r\n');
  expect((await rig.state(threadId)).ledger.files.map(({ path }) => path)).toEqual(['a.txt', 'b/c.txt']);
  await rig.rewind(threadId, { numTurns: 1, restoreFiles: true });
  expect(readText(rig.cwd, 'a.txt')).toBe('\ufeffone\r\ntwo\r\n');
});

test("an overwrite loses no change of the user's, across a restart and the model's own edits", async () => {
  const rig = await startRig({ files: { a: 'one\n', b: 'one\n' } });
  const threadId = await rig.thread();
  await rig.turn(threadId, 'read', read('a'), read('b'));
  writeFiles(rig.cwd, { a: 'one\nmine\n' });
  await rig.restart(threadId);
  const steps = ['a', 'b'].flatMap((path) => [edit(path, 'one', 'two'), write(path, 'three\n'), write(path, 'four\n')]);
  await rig.turn(threadId, 'write', ...steps);
  expect([readText(rig.cwd, 'a'), readText(rig.cwd, 'b')]).toEqual(['two\nmine\n', 'four\n']);
  expect(rig.outputs()[3]).toContain('has changed since you read it');
});

test.runIf(hasSandbox)(
  'read_file finds what a command wrote in its private /tmp, but follows no link out of it',
  async () => {
    const rig = await startRig({ files: { a: 'outside\n' }, sandbox: 'workspace-write' });
    const made = `/tmp/made-${crypto.randomUUID()}`;
    await rig.turn(
      await rig.thread(),
      'go',
      shell(`echo hello > ${made}; ln -s "$PWD/a" ${made}.link`),
      read(made),
      read(`${made}.link`),
    );
    expect(rig.outputs().slice(1)).toEqual(['1\thello', expect.stringContaining('There is no file')]);
  },
);

test('the sandbox holds for these tools too', async () => {
  const rig = await startRig({ files: { a: 'one' }, sandbox: 'read-only', config: 'approval_policy = "never"' });
  const config = join(rig.home, 'config.toml');
  const turn = await rig.turn(
    await rig.thread(),
    'go',
    edit('a', 'one', 'two'),
    read(config),
    edit(config, 'model', 'x'),
  );
  expect(statuses(turn)).toEqual(['declined', 'failed', 'failed']);
  expect(rig.outputs().slice(1)).toEqual(Array(2).fill(expect.stringContaining('hidden')));
  expect(readText(rig.cwd, 'a')).toBe('one');
});

test('calls that only read run at the same time, but never past one that writes', async () => {
  const rig = await startRig({ files: { a: 'one\n' } });
  await rig.turn(await rig.thread(), 'go', together(shell('cat a'), read('a'), edit('a', 'one', 'two'), read('a')));
  const order = rig.events.filter(({ item }) => item?.status);
  expect(order.map(({ type }) => (type === 'itemStarted' ? 's' : 'c')).join('')).toBe('ssccscsc');
  expect(rig.outputs()).toEqual([expect.stringContaining('one'), '1\tone', expect.stringContaining('M a'), '1\ttwo']);
});

const part = (offset, limit) => call('read_file', { path: 'a', offset, limit });
const overwrite = write('a', 'new\n');
const FOUR = '1\n2\n3\n4\n';

test.each([
  ['its start', FOUR, [part(1, 2), overwrite], 'from offset 3'],
  ['all but one line', FOUR, [part(3, 2), part(1, 1), overwrite], 'from offset 2'],
  ['what one read gives', 'line\n'.repeat(2001), [read('a'), overwrite], 'from offset 2001'],
  ['a line that was cut', 'word '.repeat(20_000), [read('a'), overwrite], 'from offset 1'],
  ['parts on both sides of an edit', FOUR, [part(1, 2), edit('a', '1\n', ''), part(3, 1), overwrite], 'only part'],
  ['nothing yet', FOUR, [together(read('a'), overwrite)], 'have not read it'],
])('a file is not replaced by a model that has seen %s', async (_, a, steps, reason) => {
  const rig = await startRig({ files: { a } });
  await rig.turn(await rig.thread(), 'go', ...steps);
  expect(rig.outputs().at(-1)).toContain(reason);
  expect(readText(rig.cwd, 'a')).not.toBe('new\n');
});

test('reads of parts add up to the whole, which an edit and a further look do not take away', async () => {
  const rig = await startRig({ files: { a: FOUR } });
  await rig.turn(await rig.thread(), 'go', part(3, 9), part(1, 2), edit('a', '1', 'one'), part(2, 1), overwrite);
  expect(readText(rig.cwd, 'a')).toBe('new\n');
});
