import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import {
  base,
  eras,
  event,
  exchange,
  item,
  rollout,
  toolCall,
  toolOutput,
  turn,
  twiceReverted,
  uuid,
} from '@epiphany/test-kit/codex';
import { describe, expect, test } from 'vitest';
import { importCodex } from '../src/index.js';
import { importing } from './importing.js';

const { older, newer } = eras;
const [ID, FORK] = [1, 2].map(uuid);

describe('the older era', () => {
  test('where turns have no marks, each message of the user starts one', async () => {
    const { asks, says } = older;
    const rig = await importing(rollout(ID, [...asks('one'), ...says('ONE'), ...asks('two'), ...says('TWO')]));
    expect(rig.transcript()).toEqual([
      ['one', 'ONE'],
      ['two', 'TWO'],
    ]);
    expect(rig.turns().map(({ status }) => status)).toEqual(['completed', 'completed']);
  });
});

describe('the newer era', () => {
  const { reverted, one } = twiceReverted();

  test('a thread with a compressed, missing or circular part is named and skipped, not half imported', async () => {
    const [first, , live] = Object.keys(reverted);
    const circle = rollout(ID, one, { history_base: base(ID, []) });
    const cases = [
      { files: { ...reverted, [live]: null, [`${live}.zst`]: 'packed' }, reason: /jsonl\.zst is compressed/ },
      { files: { ...reverted, [first]: null }, reason: /is missing/ },
      { files: circle, reason: /lead back/ },
    ];
    for (const { files, reason } of cases) {
      const { report } = await importing({ ...files, ...rollout(FORK, one) });
      expect(report).toMatchObject({ imported: [FORK], skipped: [{ reason: expect.stringMatching(reason) }] });
    }
  });

  test('a command or a patch is shown once, as Codex stored it, even if it ended turns later', async () => {
    const ran = {
      id: 'c1',
      command: ['/bin/bash', '-c', 'make && go'],
      cwd: 'file:///my%20work',
      status: 'failed',
      exit_code: 3,
    };
    const changes = { '/project/a': { type: 'update', unified_diff: '@@ -9 +9 @@\n-y\n+z\n' } };
    const lines = [
      toolCall('c1', 'exec_command', { cmd: 'make && go' }),
      toolOutput('c1', 'Process running with session ID 4\nOutput:\n'),
      toolCall('c2', 'apply_patch', '*** Begin Patch\n*** Update File: a\n-y\n+z\n*** End Patch'),
      item('FileChange', { id: 'c2', changes, status: 'completed' }),
      toolOutput('c2', 'Success. Updated the following files'),
    ];
    const rig = await importing(
      rollout(ID, [...turn('t1', ...newer.asks('go'), ...lines), item('CommandExecution', ran)]),
    );
    expect(rig.items().slice(1)).toMatchObject([
      { command: 'make && go', cwd: '/my work', status: 'failed', exitCode: 3 },
      { changes: [{ path: '/project/a', diff: '@@ -9 +9 @@\n-y\n+z\n' }] },
    ]);
  });

  test('token counts that Codex repeats are counted once', async () => {
    const usage = (input_tokens) => ({ input_tokens, output_tokens: 0 });
    const count = (total, last) =>
      event('token_count', { info: { total_token_usage: usage(total), last_token_usage: usage(last) } });
    const rig = await importing(rollout(ID, [...one, count(10, 10), count(10, 10), count(40, 30)]));
    expect(rig.read().view.usage.total.inputTokens).toBe(40);
  });
});

describe('an import', () => {
  const lines = (...texts) => texts.flatMap((text) => exchange(older, text));

  test("changes nothing in Codex's home, and refuses to keep its own there", async () => {
    const from = makeFolder({ ...rollout(ID, lines('one')), 'state_5.sqlite': 'db', 'state_5.sqlite-wal': 'log' });
    const look = () =>
      ['.', ...readdirSync(from, { recursive: true })].map((name) => [name, statSync(join(from, name)).mtimeMs]);
    const before = look();
    expect(await importCodex(from, { home: makeFolder() })).toMatchObject({ imported: [ID] });
    await expect(importCodex(from, { home: join(from, 'ours') })).rejects.toThrow('EPIPHANY_HOME');
    expect(look()).toEqual(before);
  });
});
