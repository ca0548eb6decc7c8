import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importCodex } from '@epiphany/import-codex';
import { unixSeconds } from '@epiphany/rollout';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import {
  base,
  compacted,
  eras,
  event,
  exchange,
  item,
  message,
  response,
  rollout,
  STARTED,
  toolCall,
  toolOutput,
  transcriptOf,
  turn,
  twiceReverted,
  uuid,
} from '@epiphany/test-kit/codex';
import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

const { older, newer } = eras;
const [ID, FORK] = [1, 2].map(uuid);

async function importing(files) {
  const rig = await startRig();
  const from = makeFolder(files);
  const again = () => importCodex(from, { home: rig.home });
  const turns = async (threadId = ID) => (await rig.read(threadId)).turns;
  return Object.assign(rig, {
    from,
    again,
    list: ({ archived = false } = {}) => rig.harness.threads.list(archived),
    turns,
    report: await again(),
    items: async () => (await turns()).flatMap(({ items }) => items),
    transcript: async (threadId) => transcriptOf(await turns(threadId)),
    /** The texts that the model gets when the thread goes on, without Epiphany's own context. */
    async history(threadId = ID) {
      await rig.resume(threadId, { cwd: rig.cwd });
      await rig.turn(threadId, 'next');
      return rig.sent().filter((text) => text && !/^<(permissions_instructions|environment_context)>\n/.test(text));
    },
  });
}

describe.each(Object.entries(eras))('a thread of the %s era', (_, era) => {
  const { asks, says } = era;

  test('is listed with its id, name and times, and goes on without the context that Codex wrote', async () => {
    const context = [
      message('developer', 'You may use the tools of Codex.'),
      message('user', '# AGENTS.md instructions for /project', '<environment_context>zsh</environment_context>'),
    ];
    const lines = turn('t1', ...context, ['turn_context', { cwd: '/moved' }], ...asks('hi'), ...says('HI'));
    const names = ['Old name', 'New name'].map((thread_name) => `${JSON.stringify({ id: ID, thread_name })}\n`);
    const rig = await importing({ ...rollout(ID, lines), 'session_index.jsonl': names.join('') });

    const createdAt = Date.parse(STARTED) / 1000;
    const [listed, ...others] = rig.list();
    expect([listed, others]).toMatchObject([{ meta: { id: ID }, name: 'New name', preview: 'hi' }, []]);
    expect(rig.harness.folderOf(listed)).toBe('/moved');
    expect([listed.createdAt, listed.updatedAt].map(unixSeconds)).toEqual([createdAt, createdAt + lines.length]);
    expect(await rig.turns()).toMatchObject([{ id: 't1', status: 'completed', startedAt: createdAt + 1 }]);
    expect(await rig.transcript()).toEqual([['hi', 'HI']]);
    expect(await rig.history()).toEqual(['hi', 'HI', 'next']);
  });

  test('keeps its whole transcript through a compaction, and can be rolled back to before it', async () => {
    const compaction = turn('c', message('assistant', 'Gist.'), compacted('Summed up: Gist.', 'one', 'tw…'));
    const rig = await importing(rollout(ID, [...exchange(era, 'one'), ...exchange(era, 'two'), ...compaction]));

    expect(await rig.transcript()).toEqual([['one', 'ONE'], ['two', 'TWO'], ['contextCompaction']]);
    expect(await rig.history()).toEqual(['one', 'tw…', expect.stringContaining('Summed up: Gist.'), 'next']);
    await rig.rewind(ID, { numTurns: 2 });
    expect(await rig.history()).toEqual(['one', 'ONE', 'next']);
  });

  test('keeps steers, and how each turn ended', async () => {
    const rig = await importing(
      rollout(ID, [
        ...turn('t1', ...asks('go'), ...says('Going'), ...asks('<b>left</b>'), ...says('Left')),
        event('task_started', { turn_id: 't2' }),
        ...asks('stop'),
        message('user', '<turn_aborted>Stopped.</turn_aborted>'),
        event('turn_aborted'),
        event('task_started', { turn_id: 't3' }),
        ...asks('fail'),
        event('task_complete', { error: { message: 'No quota.' } }),
        event('task_started', { turn_id: 't4' }),
        ...asks('crash'),
        toolCall('c1', 'exec_command', { cmd: 'sleep 9' }),
      ]),
    );
    expect((await rig.turns()).map(({ status, error }) => error?.message ?? status)).toEqual([
      'completed',
      'interrupted',
      'No quota.',
      'interrupted',
    ]);
    expect(await rig.transcript()).toEqual([['go', 'Going', '<b>left</b>', 'Left'], ['stop'], ['fail'], ['crash']]);
    expect(await rig.history()).toEqual([
      'go',
      'Going',
      '<b>left</b>',
      'Left',
      'stop',
      '<turn_aborted>Stopped.</turn_aborted>',
      'fail',
      'crash',
      'next',
    ]);
    expect(rig.outputs()).toEqual([expect.stringContaining('Outcome unknown')]);
  });

  test('stores an image once, however often it was sent, and sends it again', async () => {
    const image = { image_url: `data:image/png;base64,${Buffer.from('\x89PNG pixels', 'latin1').toString('base64')}` };
    const viewing = [toolCall('c1', 'view_image', { path: 'a.png' }), toolOutput('c1', [image])];
    const rig = await importing(rollout(ID, turn('t1', ...asks('see', '<image>', image, '</image>'), ...viewing)));

    const [asked, viewed] = await rig.items();
    expect(readFileSync(asked.content[1].path, 'latin1')).toBe('\x89PNG pixels');
    expect(viewed).toMatchObject({ type: 'imageView', path: '/project/a.png' });
    expect(readdirSync(join(rig.home, 'blobs'), { recursive: true }).filter((name) => name.includes('/'))).toHaveLength(
      1,
    );
    const [{ path }] = rig.list();
    expect(readFileSync(path, 'utf8')).not.toContain('base64');
    expect(await rig.history()).toEqual(['see', 'next']);
    expect(rig.model.requests.at(-1).raw.split(image.image_url)).toHaveLength(3);
  });
});

describe('the older era', () => {
  test('a rollback drops messages of the user, and counts no context among them', async () => {
    const shellTurn = turn('sh', message('user', '<user_shell_command>ls</user_shell_command>'));
    const steered = turn('t', ...older.asks('three'), ...older.says('THREE'), ...older.asks('steer'));
    const undo = event('thread_rolled_back', { num_turns: 1 });
    const rig = await importing(
      rollout(ID, [...exchange(older, 'one'), ...exchange(older, 'two'), ...shellTurn, undo, ...steered, undo]),
    );
    expect(await rig.transcript()).toEqual([
      ['one', 'ONE'],
      ['three', 'THREE'],
    ]);
    expect(await rig.history()).toEqual(['one', 'ONE', 'three', 'THREE', 'next']);
  });

  test('a fork is not taken for the parent whose first line and name it has copied', async () => {
    const past = [...exchange(older, 'one'), event('thread_name_updated', { thread_id: ID, thread_name: 'Parent' })];
    const copy = [['session_meta', { id: ID, timestamp: STARTED, cwd: '/project' }], ...past];
    const rig = await importing({
      ...rollout(ID, past),
      ...rollout(FORK, [...copy, ...exchange(older, 'two')], { forked_from_id: ID }),
    });
    expect(
      rig
        .list()
        .map(({ meta, name }) => [meta.id, meta.forked_from_id, name])
        .sort(([a], [b]) => a.localeCompare(b)),
    ).toEqual([
      [ID, undefined, 'Parent'],
      [FORK, ID, undefined],
    ]);
    expect(await rig.history(FORK)).toEqual(['one', 'ONE', 'two', 'TWO', 'next']);
  });

  test('commands, patches and MCP calls are shown from their calls and outputs', async () => {
    const patch =
      '*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n x\n-y\n+z\n*** Add File: c\n+new\n*** End Patch';
    const lines = [
      toolCall('c1', 'exec_command', { cmd: 'ls | wc', workdir: 'src' }),
      toolOutput('c1', 'Wall time: 1 second\nProcess exited with code 2\nOutput:\nExit code: 7\n'),
      toolCall('c2', 'shell', { command: ['git', 'commit', '-m', 'a b'] }),
      toolOutput('c2', JSON.stringify({ output: 'done', metadata: { exit_code: 0 } })),
      toolCall('c3', 'apply_patch', patch),
      toolOutput('c3', 'Success. Updated the following files'),
      toolCall('c4', 'shell', { command: ['bash', '-lc', `apply_patch <<'E'\n${patch}\nE`] }),
      toolOutput('c4', 'There is no file a'),
      toolCall('c5', 'mcp__docs__find', { q: 1 }),
      toolOutput('c5', 'found'),
    ];
    const rig = await importing(rollout(ID, turn('t1', ...older.asks('go'), ...lines)));
    const changes = [
      { path: '/project/a', kind: { type: 'update', move_path: '/project/b' }, diff: '@@ -1,2 +1,2 @@\n x\n-y\n+z\n' },
      { path: '/project/c', kind: { type: 'add' }, diff: 'new\n' },
    ];
    expect((await rig.items()).slice(1)).toMatchObject([
      { command: 'ls | wc', cwd: '/project/src', status: 'failed', exitCode: 2, aggregatedOutput: 'Exit code: 7\n' },
      { command: "git commit -m 'a b'", status: 'completed', exitCode: 0, aggregatedOutput: 'done' },
      { type: 'fileChange', status: 'completed', changes },
      { type: 'fileChange', status: 'failed', changes },
      { server: 'docs', tool: 'find', arguments: { q: 1 }, result: { content: [{ text: 'found' }] } },
    ]);
    await rig.history();
    expect(rig.outputs()).toEqual(lines.flatMap(([, { output }]) => output ?? []));
  });
});

describe('the newer era', () => {
  const { reverted, one, two, laterSegment } = twiceReverted();
  const fork = rollout(FORK, exchange(newer, 'fork'), {
    history_base: base(laterSegment, [], 2 + one.length + two.length),
  });

  test('a reverted thread is one thread, and a fork takes its past from files that are archived', async () => {
    const rig = await importing({ ...reverted, ...fork });
    expect(rig.list({ archived: true })).toMatchObject([{ meta: { id: ID } }]);
    expect(rig.list()).toMatchObject([{ meta: { id: FORK } }]);
    expect(await rig.transcript()).toEqual([
      ['one', 'ONE'],
      ['two', 'TWO'],
    ]);
    expect(await rig.history(FORK)).toEqual(['one', 'ONE', 'two', 'TWO', 'fork', 'FORK', 'next']);
  });

  test("a review is one turn, without the reviewer's brief, and its sub-agent is no thread", async () => {
    const review = [
      item('EnteredReviewMode', { user_facing_hint: 'current changes' }),
      ...turn(
        'inner',
        item('UserMessage', { id: 'u', content: [{ text: 'Brief' }] }),
        message('user', '<user_action>Reviewed'),
        item('ExitedReviewMode'),
        ...newer.says('Fine.').toReversed(),
      ),
    ];
    const rig = await importing({ ...rollout(ID, review), ...rollout(FORK, one, { source: { subagent: 'review' } }) });
    expect(rig.report).toMatchObject({ imported: [ID], ignored: [FORK] });
    expect(await rig.transcript()).toEqual([['enteredReviewMode', 'exitedReviewMode', 'Fine.']]);
    expect(await rig.history()).toEqual(['<user_action>Reviewed', 'Fine.', 'next']);
  });

  test('a summary that only OpenAI can read does not replace the history', async () => {
    const sealed = [
      'compacted',
      { message: '', replacement_history: [response('compaction', { encrypted_content: 'x' })[1]] },
    ];
    const rig = await importing(rollout(ID, [...one, ...turn('c', sealed)]));
    expect(await rig.history()).toEqual(['one', 'ONE', 'next']);
  });
});

describe('an import', () => {
  const lines = (...texts) => texts.flatMap((text) => exchange(older, text));

  test('reports damaged lines by number, passes over unknown ones, and takes a BOM and CRLF', async () => {
    const [[path, text]] = Object.entries(
      rollout(ID, [['new_type', 1], event('new_event'), event('user_message'), ...lines('one')]),
    );
    const rig = await importing({ [path]: `\ufeff${text.replaceAll('\n', '\r\n')}\r\n{"timest` });
    expect(rig.report.damaged).toEqual([{ path: join(rig.from, path), lines: [4, 12] }]);
    expect(await rig.history()).toEqual(['one', 'ONE', 'next']);
  });

  test('adds only new turns when run again, and leaves a thread that has gone on here', async () => {
    const rig = await importing(rollout(ID, lines('one')));
    expect(await rig.again()).toMatchObject({ imported: [], unchanged: [ID] });
    writeFiles(rig.from, rollout(ID, lines('one', 'two')));
    expect(await rig.again()).toMatchObject({ extended: [ID] });
    expect(await rig.history()).toEqual(['one', 'ONE', 'two', 'TWO', 'next']);

    expect(await rig.again()).toMatchObject({ unchanged: [ID] });
    writeFiles(rig.from, rollout(ID, lines('one', 'two', 'three')));
    expect((await rig.again()).skipped).toMatchObject([{ reason: expect.stringContaining('left as it was') }]);
    expect((await rig.transcript()).map(([request]) => request)).toEqual(['one', 'two', 'next']);
  });
});
