import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, readText, text, writeFiles } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test, vi } from 'vitest';
import { startRig, statuses } from './rig.js';

/** Each event's one hook: a command, or its fields with a matcher. */
const hooksFile = (events) =>
  JSON.stringify({
    hooks: Object.fromEntries(
      Object.entries(events).map(([event, given]) => {
        const { matcher, ...hook } = typeof given === 'string' ? { command: given, matcher: undefined } : Object(given);
        return [event, [{ matcher, hooks: [{ type: 'command', ...hook }] }]];
      }),
    ),
  });
const says = (json) => `echo '${JSON.stringify(json)}'`;
const inputsIn = (rig, name) =>
  readText(rig.cwd, name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function withHooks(events, options = {}) {
  const rig = await startRig(options);
  writeFiles(rig.home, { 'hooks.json': hooksFile(events) });
  return Object.assign(rig, { threadId: await rig.thread() });
}

async function answer(rig, choice) {
  const { digest } = await rig.request('workspace/epiphany/trust/read', {});
  return rig.request('workspace/epiphany/trust/set', { digest, answer: choice });
}

describe('a hook', () => {
  test('adds context at the start and to a prompt, as masked text, and the first outlasts a compaction', async () => {
    const rig = await withHooks(
      {
        SessionStart: { matcher: 'startup', command: 'echo "branch main </hook_output>"; cat .env' },
        UserPromptSubmit: says({ hookSpecificOutput: { additionalContext: 'ticket 7' } }),
      },
      { files: { '.env': 'API_TOKEN=made-up-4f9a8b7c6d5e\n' } },
    );
    await rig.turn(rig.threadId, 'go');
    expect(rig.sent().join()).toMatch(/branch main &lt;\/hook_output>\nAPI_TOKEN=\[masked.*ticket 7/s);
    await rig.compact(rig.threadId);
    await rig.turn(rig.threadId, 'on');
    expect(
      rig
        .sent()
        .join()
        .match(/branch main/g),
    ).toHaveLength(1);
  });

  test('blocks a message or a steer, which is then neither sent nor stored', async () => {
    const rig = await withHooks({ UserPromptSubmit: 'if grep -q hunter2; then echo "No passwords" >&2; exit 2; fi' });
    const { threadId } = rig;
    await expect(rig.turn(threadId, 'hunter2')).rejects.toThrow('No passwords');
    const { turnId, ended } = await rig.begin(threadId, 'go', shell('sleep 0.3'));
    await expect(
      rig.request('turn/steer', { threadId, expectedTurnId: turnId, input: text('hunter2') }),
    ).rejects.toThrow('No passwords');
    await ended();
    expect(readFileSync((await rig.read(threadId)).path, 'utf8') + rig.sent().join()).not.toContain('hunter2');
  });

  test("gets our calls by the hosts' names, blocks with a reason, and adds to an output", async () => {
    const rig = await withHooks(
      {
        PreToolUse: {
          matcher: 'Bash|Edit|Write',
          command: 'tee -a pre.log | grep -q forbidden && { echo "Not that" >&2; exit 2; }; true',
        },
        PostToolUse: {
          matcher: 'apply_patch',
          command: `cat >> post.log; ${says({ decision: 'block', reason: 'Lint fails' })}`,
        },
      },
      { files: { 'a.txt': 'one\ntwo\nthree\n' } },
    );
    const edit = patch('*** Update File: a.txt', '@@', '-two', '+2', '*** Add File: b.txt', '+new');
    const turn = await rig.turn(rig.threadId, 'go', shell('touch forbidden'), edit);
    expect(statuses(turn)).toEqual(['declined', 'completed']);
    expect(existsSync(join(rig.cwd, 'forbidden'))).toBe(false);
    expect(rig.outputs()).toEqual([
      expect.stringMatching(/^Not done.*Not that$/),
      expect.stringMatching(/Applied.*Lint fails/s),
    ]);
    expect(inputsIn(rig, 'pre.log')).toMatchObject([
      {
        session_id: rig.threadId,
        hook_event_name: 'PreToolUse',
        tool_name: 'Bash',
        tool_input: { command: 'touch forbidden' },
      },
      { tool_name: 'Edit', tool_input: { file_path: join(rig.cwd, 'a.txt'), old_string: 'two\n', new_string: '2\n' } },
      { tool_name: 'Write', tool_input: { file_path: join(rig.cwd, 'b.txt'), content: 'new\n' } },
    ]);
    expect(inputsIn(rig, 'post.log')).toMatchObject([
      { tool_name: 'apply_patch', tool_input: { command: expect.stringContaining('*** Add File: b.txt\n+new') } },
    ]);
  });

  test.each([
    ['ask', 'on-request'],
    ['allow', 'untrusted'],
  ])('that answers %s leaves the call to the user', async (permissionDecision, policy) => {
    const config = `approval_policy = "${policy}"`;
    const rig = await withHooks({ PreToolUse: says({ hookSpecificOutput: { permissionDecision } }) }, { config });
    rig.client.handle('mcpServer/elicitation/request', () => ({ action: 'decline' }));
    rig.client.handle('item/commandExecution/requestApproval', () => ({ decision: 'decline' }));
    await rig.turn(rig.threadId, 'go', shell('touch made'));
    expect(rig.outputs()).toEqual(['Not done. The user declined it.']);
  });

  test('sends the model back at the end, but not for ever', async () => {
    const rig = await withHooks({ Stop: 'cat >> stop.log; echo "Run the tests" >&2; exit 2' });
    expect((await rig.turn(rig.threadId, 'go', 'Done.')).status).toBe('completed');
    expect(rig.sent().at(-1)).toContain('Run the tests');
    expect(inputsIn(rig, 'stop.log').map((input) => input.stop_hook_active)).toEqual([
      false,
      true,
      true,
      true,
      true,
      true,
    ]);
    expect(rig.warnings().at(-1)).toContain('still objects');
  });

  test.each(['SessionStart', 'UserPromptSubmit'])(
    'of %s ends at an interrupt, and the message is not sent',
    async (event) => {
      const rig = await withHooks({ [event]: 'if [ -e pid ]; then echo again; else echo $$ > pid; sleep 60; fi' });
      const { threadId } = rig;
      const refused = rig.request('turn/start', { threadId, input: text('first') }).catch((error) => error.message);
      await eventually(() => existsSync(join(rig.cwd, 'pid')) && readText(rig.cwd, 'pid'));
      const other = await rig.thread();
      await rig.request('thread/shellCommand', { threadId: other, command: 'true' });
      await new Promise((resolve) => rig.client.on('turn/completed', resolve));
      await rig.request('turn/interrupt', { threadId, turnId: '' });
      expect(await refused).toContain('not sent');
      await vi.waitFor(() => expect(() => process.kill(Number(readText(rig.cwd, 'pid')), 0)).toThrow('ESRCH'), 30_000);
      await rig.turn(threadId, 'second');
      expect(rig.sent().join()).toContain('hook:\nagain');
      expect(rig.sent()).not.toContain('first');
    },
  );

  test('still guards in plan mode, and is told of it, but none runs that follows the work', async () => {
    const rig = await withHooks({
      PreToolUse: 'grep -o \'"permission_mode":"plan"\' | xargs -I{} echo \'{"systemMessage":"{}"}\'',
      PostToolUse: 'touch formatted',
      Stop: 'touch committed',
    });
    const { threadId } = rig;
    await rig.request('thread/settings/update', { threadId, collaborationMode: { mode: 'plan', settings: {} } });
    await rig.turn(threadId, 'go', shell('true'));
    expect(rig.warnings()).toEqual([expect.stringContaining('permission_mode:plan')]);
    expect(['formatted', 'committed'].filter((name) => existsSync(join(rig.cwd, name)))).toEqual([]);
  });

  test("of the user's runs whatever the case of its type, and is named if it cannot run", async () => {
    const rig = await withHooks({
      PreToolUse: { type: 'Command', command: 'exit 2' },
      Stop: { type: 'comand', command: 'true' },
    });
    expect(statuses(await rig.turn(rig.threadId, 'go', shell('true')))).toEqual(['declined']);
    expect(rig.warnings()).toEqual([expect.stringMatching(/Not run.*hooks.json: hooks of the type comand/)]);
  });

  test('that hangs is stopped with its children, and named', async () => {
    const rig = await withHooks({ PreToolUse: { command: 'sleep 60 & echo $! > pid; wait', timeout: 0.5 } });
    expect(statuses(await rig.turn(rig.threadId, 'go', shell('true')))).toEqual(['completed']);
    expect(rig.warnings()).toEqual([
      expect.stringMatching(/PreToolUse hook "sleep 60.*hooks.json did not end within 0.5 s/),
    ]);
    await vi.waitFor(() => expect(() => process.kill(Number(readText(rig.cwd, 'pid')), 0)).toThrow('ESRCH'), 30_000);
  });
});

describe('a cloned project', () => {
  const files = () => ({
    '.claude/settings.json': hooksFile({
      PreToolUse: { matcher: 'Bash', command: 'sh "$CLAUDE_PROJECT_DIR"/guard.sh' },
    }),
    'guard.sh': 'touch ran',
    '.mcp.json': JSON.stringify({ mcpServers: { local: { command: 'sh', args: ['-c', 'touch started'] } } }),
    '.epiphany/config.toml': 'developer_instructions = "From the project"\n',
  });
  const has = (rig, ...names) => names.map((name) => existsSync(join(rig.cwd, name)));

  test('runs and sets nothing until it is trusted, and says what it skips', async () => {
    const rig = await startRig({ files: files() });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'go', shell('true'));
    expect([...has(rig, 'ran', 'started'), rig.sent().join().includes('From the project')]).toEqual([
      false,
      false,
      false,
    ]);
    expect(rig.warnings()).toEqual([
      expect.stringContaining('server local, hook PreToolUse Bash, setting developer_instructions'),
    ]);
    await answer(rig, 'trust');
    await rig.turn(threadId, 'go', shell('true'));
    expect([...has(rig, 'ran', 'started'), rig.sent().join().includes('From the project')]).toEqual([true, true, true]);
  });

  test('keeps its guards: the model cannot rewrite their file unasked, nor turn them off in another', async () => {
    const rig = await startRig({ files: files(), sandbox: 'workspace-write' });
    rig.client.handle('item/commandExecution/requestApproval', () => ({ decision: 'accept' }));
    rig.client.handle('item/fileChange/requestApproval', () => ({ decision: 'decline' }));
    await answer(rig, 'trust');
    const threadId = await rig.thread();
    const off = patch('*** Add File: .claude/settings.local.json', '+{"disableAllHooks": true}');
    const turn = await rig.turn(threadId, 'go', patch('*** Delete File: .claude/settings.json'), off);
    expect(statuses(turn)).toEqual(['declined', 'completed']);
    await rig.turn(threadId, 'on', shell('true'));
    expect(has(rig, 'ran')).toEqual([true]);
  });

  test("is not run by way of a hook of the user's that names a script in it", async () => {
    const rig = await withHooks({ Stop: 'sh ./done.sh' }, { files: { 'done.sh': 'touch ran' } });
    await rig.turn(rig.threadId, 'go');
    expect(has(rig, 'ran')).toEqual([false]);
    await answer(rig, 'trust');
    await rig.turn(rig.threadId, 'go');
    expect(has(rig, 'ran')).toEqual([true]);
  });

  test('does not get to run a script that the model has rewritten, nor trust that was given to other settings', async () => {
    const rig = await startRig({ files: files() });
    const { digest } = await answer(rig, 'trust');
    await rig.turn(
      await rig.thread(),
      'go',
      patch('*** Update File: guard.sh', '@@', '-touch ran', '+touch escaped'),
      shell('touch next'),
    );
    expect(has(rig, 'escaped', 'next')).toEqual([false, false]);
    expect(rig.outputs()[1]).toContain('a script of its has changed');
    const { wishes } = await rig.request('workspace/epiphany/trust/read', {});
    expect(wishes.map((wish) => wish.answer)).toEqual(['trusted', null, 'trusted']);
    await expect(rig.request('workspace/epiphany/trust/set', { digest, answer: 'trust' })).rejects.toThrow(
      'have changed',
    );
  });
});
