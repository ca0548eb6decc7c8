import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, failure, readText } from '@epiphany/test-kit';
import { call, gate, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, text } from './rig.js';

const PNG = Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), Buffer.alloc(64, 7)]);
const PNG_URL = `data:image/png;base64,${PNG.toString('base64')}`;
const typesOf = ({ items }) => items.map(({ type }) => type);

describe('a turn', () => {
  test('reports the usage of its last request and of the whole thread', async () => {
    const rig = await startRig({ config: 'model_context_window = 50000' });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', { text: 'a', usage: { input: 100, output: 10 } });
    await rig.restart(threadId);
    await rig.turn(threadId, 'two', { text: 'b', usage: { input: 200, output: 20, cached: 90 } });
    expect(rig.eventsOf('tokenUsage').at(-1).tokenUsage).toMatchObject({
      last: { inputTokens: 200, outputTokens: 20, cachedInputTokens: 90 },
      total: { totalTokens: 330, cachedInputTokens: 90 },
      modelContextWindow: 50_000,
    });
  });

  test('shows what all its patches come to as one diff', async () => {
    const rig = await startRig({ files: { 'a.txt': 'one\n' } });
    const edit = (from, to) => patch('*** Update File: a.txt', '@@', `-${from}`, `+${to}`);
    await rig.turn(await rig.thread(), 'go', edit('one', 'two'), edit('two', 'three'));
    expect(rig.eventsOf('diffUpdated').at(-1).diff).toMatch(/\+\+\+ b\/a\.txt\n@@.*\n-one\n\+three\n$/);
  });

  test('sends an output schema for itself alone', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const outputSchema = { type: 'object', properties: { title: { type: 'string' } } };
    await rig.send(threadId, { input: text('name it'), outputSchema }, ['{"title":"x"}']);
    await rig.turn(threadId, 'go on');
    expect(rig.model.requests.map(({ body }) => body.text?.format?.schema)).toEqual([outputSchema, undefined]);
  });

  test.each([
    ['nothing', text('  '), 'invalidParams'],
    ['too much text', text('x'.repeat(2 ** 20 + 1)), 'limitExceeded'],
    ['an image that is none', [{ type: 'localImage', path: 'a.txt' }], 'invalidParams'],
    ['an image that is missing', [{ type: 'localImage', path: 'b.png' }], 'invalidParams'],
    ['an image to fetch', [{ type: 'image', url: 'http://127.0.0.1:1/a.png' }], 'invalidParams'],
  ])('of %s is refused, and changes nothing', async (_, input, code) => {
    const rig = await startRig({ files: { 'a.txt': 'text' }, git: false });
    const threadId = await rig.thread();
    const { path } = await rig.read(threadId);
    const before = readFileSync(path, 'utf8');
    await expect(rig.send(threadId, { input, model: 'other' })).rejects.toMatchObject(failure(code));
    expect(readFileSync(path, 'utf8')).toBe(before);
  });

  test('keeps neither call nor result when the stream dies inside the arguments', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const cut = { text: 'Half', ...shell('touch ran'), disconnect: true };
    const turn = await rig.turn(threadId, 'go', cut, 'Whole');
    expect(turn.items.slice(1)).toMatchObject([{ type: 'agentMessage', text: 'Whole' }]);
    expect(rig.eventsOf('error')).toMatchObject([{ willRetry: true }]);
    expect(readdirSync(rig.cwd)).toEqual(['.git']);
    expect(readFileSync((await rig.read(threadId)).path, 'utf8')).not.toMatch(/Half|touch ran/);
  });

  test('does not start a running command twice when a request is retried', async () => {
    const rig = await startRig();
    const turn = await rig.turn(await rig.thread(), 'go', shell('sleep 60', { yield_time_ms: -1 }), {
      disconnect: true,
    });
    expect(rig.eventsOf('itemStarted')).toHaveLength(turn.items.length + 1);
  });
});

describe('steering and interrupting', () => {
  test('a steer reaches the model within the turn, and a rollback takes it with the turn', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'kept');
    const { step, open } = gate();
    const { turnId, ended } = await rig.begin(threadId, 'dropped', step);
    await eventually(() => rig.model.requests.length === 2);
    await rig.session(threadId).steer(turnId, text('steered'));
    open();
    await ended();
    expect(rig.sent().slice(-3)).toEqual(['dropped', 'Working', 'steered']);

    const { thread } = await rig.rewind(threadId, { numTurns: 1 });
    expect(thread.turns).toHaveLength(1);
    await rig.turn(threadId, 'next');
    expect(rig.sent().slice(-3)).toEqual(['kept', 'ok', 'next']);
  });

  test('an interrupt ends the request, keeps the partial text, and is told to the model', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const { turnId, ended } = await rig.begin(threadId, 'go', { text: 'Partial', stall: true });
    await rig.until('textDelta');
    rig.session(threadId).interrupt(turnId);
    expect((await ended()).status).toBe('interrupted');
    await rig.model.requests[0].closed;
    await rig.turn(threadId, 'again');
    expect(rig.sent().slice(-3)).toEqual(['Partial', expect.stringContaining('<turn_aborted>'), 'again']);
  });

  test('an interrupt keeps the output so far, and later calls of the response never run', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const calls = [...shell('echo begun; sleep 60').calls, ...shell('touch late').calls];
    const { turnId, ended } = await rig.begin(threadId, 'go', { calls });
    await rig.until('outputDelta');
    rig.session(threadId).interrupt(turnId);
    await ended();
    await rig.turn(threadId, 'again');
    expect(rig.outputs()).toEqual([expect.stringMatching(/interrupted.*begun/s), expect.stringMatching(/unknown/)]);
    expect(readdirSync(rig.cwd)).toEqual(['.git']);
  });
});

describe('tools', () => {
  const sessionIn = (rig) => Number(/session ID (\d+)/.exec(rig.outputs().join())[1]);

  test('write_stdin types into a real terminal, in a later turn too', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(
      threadId,
      'start',
      shell('test -t 0 && read name && echo "Hi $name"', { tty: true, yield_time_ms: 0 }),
    );
    const typing = call('write_stdin', { session_id: sessionIn(rig), chars: 'Ada\n', yield_time_ms: 30_000 });
    const turn = await rig.turn(threadId, 'type', typing, typing);
    expect(rig.outputs().slice(1)).toEqual([
      expect.stringMatching(/^Exit code: 0.*Hi Ada/s),
      expect.stringMatching(/no session/),
    ]);
    expect(turn.items[1]).toMatchObject({ type: 'commandExecution', exitCode: 0 });
  });

  test('a check that an interrupt killed between calls is not recorded as failed', async () => {
    const rig = await startRig();
    const invariant = { id: 'slow', description: 'It passes', status: 'assumed', check: 'sleep 60' };
    const threadId = await rig.thread({ invariants: [invariant] });
    await rig.turn(threadId, 'start', shell('sleep 60', { yield_time_ms: 0 }));
    await rig.session(threadId).commands.killAll();
    await rig.turn(threadId, 'look', call('write_stdin', { session_id: sessionIn(rig) }));
    expect(rig.outputs().at(-1)).toContain('interrupted');
    expect((await rig.state(threadId)).invariants[0].status).toBe('assumed');
  });

  test('update_plan tells clients, also when its list arrives as a JSON string', async () => {
    const rig = await startRig();
    const plan = JSON.stringify([{ step: 'Read', status: 'in_progress' }]);
    await rig.turn(await rig.thread(), 'go', call('update_plan', { plan, explanation: null }));
    expect(rig.eventsOf('planUpdated')).toMatchObject([{ plan: [{ step: 'Read', status: 'inProgress' }] }]);
  });

  test('an object that arrives as a JSON string is parsed, and then validated in full', async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'Old' });
    const update = (changes) => call('epiphany_update', { patch: JSON.stringify(changes) });
    await rig.turn(
      threadId,
      'go',
      update({ objective: 'New' }),
      update({ subgoals: [{ id: 'a', title: 'A', status: 'nope' }] }),
    );
    expect(rig.outputs()[1]).toContain('status');
    expect(await rig.state(threadId)).toMatchObject({ objective: 'New', revision: 2 });
  });

  test('a bad call gets an error as its output, and the turn goes on', async () => {
    const rig = await startRig();
    const bad = [
      [call('no_such_tool', {}), 'There is no tool'],
      [call('exec_command', '{"cmd":'), 'not valid JSON'],
      [call('exec_command', { command: 'ls' }), 'cmd'],
      [shell('ls', { workdir: 'missing' }), 'not a folder'],
      [call('epiphany_read', `{"id":${'['.repeat(50_000)}${']'.repeat(50_000)}}`), 'nested'],
      [patch('*** Update File: missing.txt', '@@', '-a', '+b'), 'missing.txt'],
    ];
    const turn = await rig.turn(await rig.thread({ objective: 'Aim' }), 'go', ...bad.map(([step]) => step));
    expect(turn.status).toBe('completed');
    expect(rig.outputs()).toEqual(bad.map(([, words]) => expect.stringContaining(words)));
  });

  test('a patch sent through the shell is a file change', async () => {
    const rig = await startRig();
    const script = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+new\n*** End Patch\nEOF";
    expect(typesOf(await rig.turn(await rig.thread(), 'go', shell(script)))).toContain('fileChange');
    expect(readText(rig.cwd, 'a.txt')).toBe('new\n');
  });

  test('an output cap that falls inside an emoji cuts on a code point', async () => {
    const rig = await startRig({ files: { 'faces.txt': `x${'😀'.repeat(5000)}` } });
    await rig.turn(
      await rig.thread(),
      'go',
      ...[50, 51, 52].map((max_output_tokens) => shell('cat faces.txt', { max_output_tokens })),
    );
    for (const output of rig.outputs()) {
      expect(output).toContain('😀');
      expect(output.length).toBeLessThan(400);
      expect(output.toWellFormed()).not.toContain('\ufffd');
    }
  });

  test('images reach the model from a file, a data URL and view_image, and are stored once', async () => {
    const rig = await startRig({ files: { 'a b.png': PNG } });
    const threadId = await rig.thread();
    const input = [
      { type: 'localImage', path: 'a b.png' },
      { type: 'image', url: PNG_URL },
    ];
    const turn = await rig.send(threadId, { input }, [call('view_image', { path: 'a b.png' })]);
    expect(typesOf(turn)).toContain('imageView');
    expect(rig.model.requests[1].raw.split(PNG_URL)).toHaveLength(4);
    expect(readdirSync(join(rig.home, 'blobs'), { recursive: true })).toHaveLength(2);
  });
});

describe('a review', () => {
  test('inline cannot patch, gives its findings once, and its instructions end with it', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const turn = await rig.review(threadId, ['Looks right.']);
    expect(typesOf(turn)).toEqual(['enteredReviewMode', 'exitedReviewMode', 'agentMessage']);
    expect(turn.items[1].review).toBe('Looks right.');
    expect(rig.model.requests[0].body.tools.map(({ name }) => name)).not.toContain('edit_file');
    await rig.turn(threadId, 'now fix it');
    expect(rig.sent().slice(-3)).toEqual([
      'Looks right.',
      expect.stringMatching(/^<review_instructions>.*no longer apply/s),
      'now fix it',
    ]);
  });

  test("that gives no answer does not pass an earlier turn's for its findings", async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'hello', 'All is well.');
    const turn = await rig.review(threadId, Array(3).fill({ reasoning: 'Hm' }));
    expect([turn.status, turn.items.at(-1).review]).toEqual(['failed', 'The review did not finish.']);
  });
});
