import { readFileSync } from 'node:fs';
import { defineTool } from '@epiphany/protocol';
import { textIdOf } from '@epiphany/rollout';
import { writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { startRig } from './rig.js';

const OVERFLOW = { status: 400, body: { error: { code: 'context_length_exceeded', message: 'Too long.' } } };
const config = 'model_auto_compact_token_limit = 20000';
const full = (step) => ({ ...step, usage: { input: 21_000, output: 5 } });
const isSummaryRequest = ({ raw }) => raw.includes('about to be replaced by a summary');
const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const read = (path) => call('read_file', { path });
const block = (rig) => rig.sent().findLast((text) => text.startsWith('<epiphany_state>'));
/** Each takes about 3,000 tokens. */
const files = Object.fromEntries(times(8, (n) => [`${n}.txt`, `file ${n} ${'words '.repeat(40)}\n`.repeat(48)]));

const recall = defineTool({
  name: 'epiphany_recall',
  description: 'Recall.',
  input: z.object({}),
  run: async () => ({ output: '' }),
});
const extensions = [(thread) => ({ tools: () => (thread.view.state ? [recall] : []) })];

describe('old outputs', () => {
  const reads = times(7, (n) => read(`${n}.txt`));

  test('become one line each, all at once and with no summary, and stay in the rollout', async () => {
    const rig = await startRig({ config, files, extensions });
    const threadId = await rig.thread({ objective: 'Read' });
    await rig.turn(threadId, 'go', ...reads);
    const inputs = rig.model.requests.map(({ body }) => JSON.stringify(body.input).slice(0, -1));
    expect(inputs.slice(1).filter((input, n) => !input.startsWith(inputs[n]))).toHaveLength(1);
    expect(rig.model.requests.some(isSummaryRequest)).toBe(false);

    const records = await rig.harness.records(threadId);
    const stored = records.flatMap(({ payload }) => (payload.type === 'tool_output' ? payload.output : []));
    const outputs = rig.outputs();
    expect(stored[0]).toContain('48\tfile 0');
    expect(outputs[0]).toMatch(new RegExp(`^[^\n]*epiphany_recall {"id": "${textIdOf(stored[0])}"}[^\n]*$`));
    expect(outputs.slice(-2)).toEqual(stored.slice(-2));
    await rig.restart(threadId);
    await rig.turn(threadId, 'more');
    expect(rig.outputs()).toEqual(outputs);
  });

  test('no longer let the model overwrite the file that they showed, even if it has edited it since', async () => {
    const rig = await startRig({ config, files: { ...files, '0.txt': `${files['0.txt']}last\n` }, extensions });
    const edit = call('edit_file', { path: '0.txt', old_string: 'last', new_string: 'edited' });
    const write = (path) => call('write_file', { path, content: 'new' });
    const threadId = await rig.thread({ objective: 'Read' });
    await rig.turn(threadId, 'go', reads[0], edit, ...reads.slice(1), write('0.txt'), write('6.txt'));
    expect(readFileSync(`${rig.cwd}/0.txt`, 'utf8')).toMatch(/edited\n$/);
    expect(readFileSync(`${rig.cwd}/6.txt`, 'utf8')).toMatch(/^new/);
  });

  test('make room after an overflow too', async () => {
    const rig = await startRig({ files, extensions });
    const turn = await rig.turn(await rig.thread({ objective: 'Read' }), 'go', ...reads, OVERFLOW, 'Done.');
    expect([turn.items.at(-1).text, rig.outputs()[0]]).toEqual(['Done.', expect.stringContaining('epiphany_recall')]);
  });

  test('are summarised where the model could not recall them', async () => {
    const rig = await startRig({ config, files, extensions });
    await rig.turn(await rig.thread(), 'go', ...reads);
    expect(rig.model.requests.filter(isSummaryRequest)).toHaveLength(1);
    expect(rig.model.requests.at(-1).raw).not.toContain('epiphany_recall');
  });
});

describe('the request for a summary', () => {
  test('extends the one before it, with calls turned off', async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'Go' });
    await rig.turn(threadId, 'one');
    await rig.compact(threadId);
    const [before, { input, ...rest }] = rig.model.requests.map(({ body }) => body);
    expect({ ...rest, input: input.slice(0, before.input.length) }).toEqual({ ...before, tool_choice: 'none' });
  });

  test('is made again without tools if the model calls one all the same, which does not run', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const turn = await rig.turn(threadId, 'go', 'a');
    await rig.turn(threadId, 'on', OVERFLOW, { text: 'Let me look.', ...shell('touch ran') }, 'The gist.');
    expect([turn.status, rig.model.requests.at(-2).body.tools]).toEqual(['completed', undefined]);
    expect(rig.sent().join()).toContain('The gist.');
    expect(() => readFileSync(`${rig.cwd}/ran`)).toThrow('ENOENT');
  });
});

describe('after a summary, the model has', () => {
  test('its latest calls word for word, but not one that is too long, also after a restart', async () => {
    const rig = await startRig({ config, files: { 'big.txt': files['0.txt'].repeat(3) } });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'go', patch('*** Add File: a.txt', '+the patch'), full(shell('cat big.txt')), 'The gist.');
    await rig.restart(threadId);
    await rig.turn(threadId, 'more');
    expect(rig.outputs()).toEqual([expect.stringMatching(/^Applied/)]);
    expect(rig.model.requests.at(-1).raw).toContain('+the patch');
  });

  test('the summary alone, if the calls leave no room', async () => {
    const rig = await startRig();
    await rig.turn(await rig.thread(), 'go', shell('echo hi'), OVERFLOW, 'The gist.', OVERFLOW);
    expect([rig.outputs(), rig.sent()[0]]).toEqual([[], expect.stringContaining('The gist.')]);
  });

  test("the instruction files as they are now, a subfolder's from an earlier turn too", async () => {
    const rig = await startRig({ config, files: { 'AGENTS.md': 'Old top.', 'sub/AGENTS.md': 'Old sub.' } });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', shell('true', { workdir: 'sub' }));
    await rig.compact(threadId);
    await rig.turn(threadId, 'two', full(shell('echo New top. > AGENTS.md; echo New sub. > sub/AGENTS.md')), 'Gist.');
    expect(rig.sent().join()).toMatch(/New top\..*New sub\./s);
    expect(rig.sent().join()).not.toMatch(/Old (top|sub)/);
  });

  test('the commands that still run, by ids that work', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', shell('sleep 600', { yield_time_ms: 0 }), shell('echo done'));
    await rig.compact(threadId);
    await rig.turn(threadId, 'two', () => {
      const [, id] = /session ID (\d+), still running: sleep 600\n<\//.exec(rig.sent().join());
      return call('write_stdin', { session_id: Number(id), chars: '\u0003' });
    });
    expect(rig.outputs().at(-1)).toMatch(/^Exit code/);
    expect(rig.sent().filter((text) => text.startsWith('<running_commands>'))).toHaveLength(1);
  });

  test('the true number of changed files, without those that were changed back', async () => {
    const rig = await startRig({ files: { 'z-mine.txt': 'a\n', 'z-users.txt': 'a\n' } });
    const threadId = await rig.thread({ objective: 'Write' });
    const change = (path, from, to) => [`*** Update File: ${path}`, '@@', `-${from}`, `+${to}`];
    await rig.turn(
      threadId,
      'go',
      patch(...times(320, (n) => [`*** Add File: f${n}.txt`, '+x']).flat()),
      patch(...change('z-mine.txt', 'a', 'b'), ...change('z-users.txt', 'a', 'b')),
      patch(...change('z-mine.txt', 'b', 'a'), '*** Delete File: f0.txt'),
    );
    writeFiles(rig.cwd, { 'z-users.txt': 'a\n' });
    await rig.compact(threadId);
    await rig.restart(threadId);
    await rig.turn(threadId, 'more');
    const listed = block(rig).match(/^- \[added\]/gm).length;
    expect(block(rig)).toContain(`(${319 - listed} more)`);
    expect(block(rig)).not.toMatch(/z-mine|z-users|f0\.txt/);
  });
});

describe('a loop', () => {
  const warningsSent = (rig) => rig.sent().filter((text) => text.startsWith('<loop_warning>'));

  test.each([
    ['one call', [read('a')], 15],
    ['two calls by turns', [read('a'), read('b')], 30],
    ['a tool that does not exist', [call('nothing', {})], 15],
  ])('of %s gets a warning, and then stops the turn', async (_, steps, requests) => {
    const rig = await startRig({ files: { a: 'a', b: 'b' }, git: false });
    const turn = await rig.turn(await rig.thread(), 'go', ...times(50, () => steps).flat());
    expect([turn.status, turn.error.message]).toEqual(['failed', expect.stringMatching(/loop.*15 times/)]);
    expect([rig.model.requests.length, warningsSent(rig).length, rig.warnings().length]).toEqual([requests, 1, 1]);
  });

  test('is not stopped before the model has had its warning', async () => {
    const rig = await startRig({ files: { a: 'a' }, git: false });
    const turn = await rig.turn(await rig.thread(), 'go', { calls: times(20, () => read('a').calls[0]) });
    expect([turn.status, warningsSent(rig).length]).toEqual(['completed', 1]);
  });

  test('is neither waiting for a command, nor the same result after each new edit', async () => {
    const rig = await startRig({ files: { a: 'a' }, git: false });
    const wait = () => call('write_stdin', { session_id: Number(/\d+/.exec(rig.outputs()[0])[0]), yield_time_ms: 0 });
    const edits = times(6, (n) => [patch(`*** Add File: f${n}`, '+x'), read('a')]).flat();
    await rig.turn(
      await rig.thread(),
      'go',
      shell('sleep 600', { yield_time_ms: 0 }),
      ...times(6, () => wait),
      ...edits,
    );
    expect([rig.outputs().length, warningsSent(rig)]).toEqual([19, []]);
  });

  test('of the same reads after each compaction is stopped too, whatever small talk comes between', async () => {
    const rig = await startRig({ config, files, git: false });
    const plan = (n) => call('update_plan', { plan: [{ step: `Round ${n}`, status: 'pending' }] });
    const rounds = times(15, (n) => [plan(n), read('0.txt'), full(read('1.txt')), 'The gist.']);
    const turn = await rig.turn(await rig.thread(), 'go', ...rounds.flat());
    expect(turn.error.message).toMatch(/loop.*5 compactions/);
    expect(rig.model.requests.some(({ raw }) => raw.includes('<loop_warning>'))).toBe(true);
  });
});
