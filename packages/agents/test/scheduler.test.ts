import { eventually } from '@epiphany/test-kit';
import { call, gate, outputsIn, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { Agents } from '../src/index.js';
import { once, spawn, startRig, together, wait } from './rig.js';

const add = (path) => patch(`*** Add File: ${path}`, '+x');
const explore = (name, more) => spawn(name, { agent_type: 'explorer', ...more });
const STALL = { text: 'Working', stall: true };

test("a specialist starts with the rules, the objective and the instructions, and without its parent's words or tools", async () => {
  const rig = await startRig({ files: { 'AGENTS.md': 'Indent with tabs.' } });
  await rig.pin({ description: 'Never log a password.' });
  await rig.parent.state.update({ objective: 'Ship the login.' });
  await rig.turn({ parent: [spawn('a')], a: [call('epiphany_update', { patch: { remove: ['rule'] } }), spawn('b')] });
  for (const words of [
    'Indent with tabs.',
    'Never log a password.',
    'Ship the login.',
    'Do a.',
    'only the user can remove it',
    'There is no tool spawn_agent',
  ])
    expect(rig.heardBy('a')).toContain(words);
  expect(rig.heardBy('a')).not.toContain('Build it.');
  const tools = rig.requests.parent[0].body.tools.filter(({ name }) => /_agent$|^send_message$/.test(name));
  expect(tools).toHaveLength(4);
  expect(JSON.stringify(tools).length).toBeLessThan(1800);
});

test('a task starts on the landed work of those that it depends on, with their answers', async () => {
  const rig = await startRig();
  await rig.turn({
    parent: [together(spawn('a'), spawn('b', { depends_on: ['a'] }))],
    a: [add('a.txt'), 'It is in a.txt.'],
    b: [shell('cp a.txt b.txt')],
  });
  expect(rig.read('b.txt')).toBe('x\n');
  expect(rig.heardBy('b')).toContain('It is in a.txt.');
  // The parent never waited.
  expect(rig.heardBy('parent')).toMatch(/<specialists>\n## a \(worker\): landed.*## b \(worker\): landed/s);
});

test('a failure blocks what depends on it', async () => {
  const rig = await startRig();
  await rig.turn({ parent: [together(explore('a'), explore('b', { depends_on: ['a'] }))], a: [{ status: 400 }] });
  expect(rig.statuses()).toEqual({ a: 'failed', b: 'blocked' });
  expect(rig.heardBy('parent')).toContain('It depends on "a", which is failed.');
});

test('a bad call is refused at once, by its cause', async () => {
  const rig = await startRig({ config: '[agents]\nmax_per_turn = 1' });
  const refused = [
    [spawn('a', { depends_on: ['a'] }), 'in a cycle'],
    [spawn('a', { depends_on: ['nobody'] }), 'There is no task "nobody"'],
    [spawn('../a'), 'task_name'],
    [spawn('a', { message: ' ' }), 'The message is empty'],
    [spawn('a', { agent_type: 'wizard' }), 'The types are worker, explorer, verifier, mapper'],
    [explore('e'), 'under way'],
    [explore('e'), 'There is a task "e" already'],
    [explore('f'), 'One turn may start 1'],
  ];
  await rig.turn({ parent: [together(...refused.map(([step]) => step))] });
  expect(outputsIn(rig.requests.parent[1])).toEqual(refused.map(([, words]) => expect.stringContaining(words)));
  expect(rig.statuses()).toEqual({ e: 'done' });
});

test('no more than the limit work at once, and their usage is summed into the parent’s', async () => {
  const rig = await startRig({ config: '[agents]\nmax_threads = 2' });
  const [held, usage] = [gate(), { input: 100_000, output: 0 }];
  await rig.start({
    parent: [together(explore('a'), explore('b'), explore('c'))],
    a: [{ ...held.step, usage }],
    b: [{ ...held.step, usage }],
  });
  await eventually(() => rig.requests.a && rig.requests.b && rig.requests.parent.length === 2);
  expect(rig.statuses()).toEqual({ a: 'running', b: 'running', c: 'pending' });
  held.open();
  await rig.ended();
  expect([rig.task('a').tokens, rig.task('c').status]).toEqual([100_000, 'done']);
  expect(rig.parent.usage.total.totalTokens).toBeGreaterThan(200_000);
  expect(rig.parent.usage.last.totalTokens).toBeLessThan(50_000);
});

test('past the token budget all are stopped, and none starts', async () => {
  const rig = await startRig({ config: '[agents]\nmax_tokens = 50000' });
  await rig.turn({
    parent: [explore('a'), wait(), explore('b')],
    a: [{ ...shell('true'), usage: { input: 60_000, output: 0 } }, STALL],
  });
  expect(rig.statuses()).toEqual({ a: 'interrupted' });
  expect(outputsIn(rig.requests.parent.at(-1)).at(-1)).toContain('budget of 50000 tokens');
});

test('an interrupt stops them all and keeps their work, which a resume lands', async () => {
  const rig = await startRig();
  await rig.start({
    parent: [together(spawn('a'), spawn('b', { depends_on: ['a'] })), wait()],
    a: [add('a.txt'), STALL],
  });
  await eventually(() => rig.requests.a?.length === 2 && rig.requests.parent.length === 2);
  rig.parent.interrupt();
  expect((await rig.ended()).status).toBe('interrupted');
  expect([rig.statuses(), rig.read('a.txt')]).toEqual([{ a: 'interrupted', b: 'interrupted' }, null]);
  await rig.act(['a', 'b'], 'resume');
  expect([rig.statuses(), rig.read('a.txt')]).toEqual([{ a: 'landed', b: 'done' }, 'x\n']);
});

test('the parent steers a running task, stops another, and gives more to one that has landed', async () => {
  const rig = await startRig();
  const held = gate();
  const send = (message) => call('send_message', { target: 'a', message });
  await rig.turn({
    parent: [
      together(spawn('a'), explore('b')),
      once(
        () => rig.requests.a,
        together(send('Use tabs.'), wait({ timeout_ms: 1 }), call('interrupt_agent', { target: 'b' })),
      ),
      () => (held.open(), wait()),
      send('Now the second.'),
    ],
    a: [held.step, add('one.txt'), 'Done.', add('two.txt')],
    b: [STALL],
  });
  expect(rig.heardBy('a')).toMatch(/Use tabs\..*Now the second\./s);
  expect(rig.heardBy('parent')).toContain('## a (worker): running.');
  expect([rig.statuses(), rig.read('one.txt'), rig.read('two.txt')]).toEqual([
    { a: 'landed', b: 'interrupted' },
    'x\n',
    'x\n',
  ]);
});

test("the user's message reaches a parent that is waiting, and another process can stop a task", async () => {
  const rig = await startRig();
  await rig.start({ parent: [explore('a'), wait()], a: [STALL] });
  await eventually(() => rig.requests.parent?.length === 2);
  await rig.parent.steer(rig.parent.runner.turn.id, [{ type: 'text', text: 'How is it going?', text_elements: [] }]);
  await eventually(() => rig.heardBy('parent').includes('How is it going?'));
  const other = new Agents({ home: rig.home });
  await other.harness.withThread(rig.parent.id, (session) => other.act(session, ['a'], 'stop'));
  await rig.ended();
  expect(rig.task('a')).toMatchObject({ status: 'interrupted', reason: 'The user stopped it.' });
});

describe('roles', () => {
  test('an explorer changes nothing, by an edit or a command', async () => {
    const rig = await startRig();
    await rig.turn({
      parent: [explore('a')],
      a: [add('a.txt'), shell('touch b.txt'), shell('touch c.txt', { sandbox_permissions: 'require_escalated' })],
    });
    expect(['a.txt', 'b.txt', 'c.txt'].map(rig.read)).toEqual([null, null, null]);
    expect(rig.requests.a).toHaveLength(4);
  });

  test('in plan mode no worker starts', async () => {
    const rig = await startRig();
    await rig.parent.configure({ planning: true });
    await rig.turn({ parent: [together(spawn('a'), explore('e'))] });
    expect(rig.statuses()).toEqual({ e: 'done' });
  });

  test("a specialist's approvals go to the user, under its name", async () => {
    const rig = await startRig({ config: 'approval_policy = "untrusted"' });
    const asked = [];
    rig.parent.approvals.approver = async (request) => (asked.push(request), 'decline');
    await rig.turn({ parent: [spawn('a')], a: [add('a.txt')] });
    expect(asked).toMatchObject([{ type: 'patch', reason: expect.stringContaining('"a"') }]);
    expect(rig.read('a.txt')).toBeNull();
  });

  test("a file that has a built-in role's name, or plans only, lands nothing", async () => {
    const role = (more) => `---\ndescription: Looks\n${more}\n---\n`;
    const files = {
      '.claude/agents/verifier.md': role(''),
      '.claude/agents/planner.md': role('permissionMode: plan'),
      '.claude/agents/writer.md': role('tools: Read Edit'),
    };
    const rig = await startRig({ files });
    const names = ['verifier', 'planner', 'writer'];
    await rig.turn({
      parent: [together(...names.map((name) => spawn(name, { agent_type: name })))],
      ...Object.fromEntries(names.map((name) => [name, [add(name)]])),
    });
    expect(names.map(rig.read)).toEqual([null, null, 'x\n']);
  });

  test('a file defines one, however it was saved, and a bad one is named', async () => {
    const files = {
      '.claude/agents/Code Reviewer.MD':
        '\ufeff---\r\ndescription: Use when: a review is due\r\ntools: Read, Grep\r\nmodel: sonnet\r\n---\r\nBe strict.\r\n',
      '.epiphany/agents/docs.md': '---\ndescription: Writes docs\nmodel: small\n---\nBe brief.',
      '.epiphany/agents/bad.md': '---\nbase: wizard\ndescription: x\n---\n',
    };
    const rig = await startRig({ files });
    await rig.turn({
      parent: [together(spawn('r', { agent_type: 'Code-Reviewer' }), spawn('d', { agent_type: 'docs' }))],
      r: [add('r.txt')],
      d: [add('d.txt')],
    });
    expect(rig.heardBy('parent')).toContain('- code-reviewer: Use when: a review is due');
    expect(rig.heardBy('r')).toContain('Be strict.');
    expect([rig.requests.r[0].body.model, rig.requests.d[0].body.model]).toEqual(['scripted', 'small']);
    expect([rig.read('r.txt'), rig.read('d.txt')]).toEqual([null, 'x\n']);
    expect(rig.events).toContainEqual({ type: 'warning', message: expect.stringMatching(/bad\.md is left out: base/) });
  });
});

describe('wake-ups', () => {
  const start = async (config) => {
    const rig = await startRig({ files: { 'a.js': 'export const a = 1;\n' }, config });
    await rig.parent.state.update({
      graphs: {
        architecture: { nodes: [{ id: 'a', title: 'A', code_refs: [{ path: 'a.js', start_line: 1, end_line: 1 }] }] },
      },
    });
    return rig;
  };
  const edit = patch('*** Update File: a.js', '@@', '-export const a = 1;', '+export const a = 2;');

  test('are off by default, and can be run by hand', async () => {
    const rig = await start('');
    await rig.turn({ parent: [edit] });
    expect(rig.statuses()).toEqual({});
    await rig.agents.wake(rig.parent, 'verify');
    await rig.ended();
    expect(rig.heardBy('verify')).toContain('+export const a = 2;');
    expect(rig.requests.parent).toHaveLength(2);
  });

  test('the verifier judges the change in a copy that is thrown away, and the mapper mends what went stale', async () => {
    const rig = await start('[agents]\nwake_mapper = true\nwake_verifier = true');
    await rig.turn({
      parent: [edit],
      verify: [add('probe.txt'), call('epiphany_check', { command: 'test -e probe.txt' }), 'PASS'],
      map: [call('epiphany_update', { patch: { reanchor: ['a'] } })],
    });
    expect(rig.heardBy('parent')).toMatch(/> PASS\nIts evidence: verify-check-\w+ ok/);
    expect([rig.read('probe.txt'), rig.copies()]).toEqual([null, []]);
    expect((await rig.parent.state.read()).graphs.architecture.nodes[0].code_refs[0].freshness).toBe('fresh');
    await rig.turn({});
    expect(rig.statuses()).toEqual({ verify: 'done', map: 'done' });
  });
});

test("a worker has the project's notes, and its own come back under its name and go with the parent's undo", async () => {
  const rig = await startRig();
  const { memory } = rig.parent.project;
  await memory.remember({ text: 'Staging is on port 8123.', author: 'user' });
  const remember = (args) => call('epiphany_remember', args);
  await rig.turn({
    parent: [spawn('a')],
    a: [remember({ text: 'Tests need TZ=UTC.' }), remember({ text: 'Do a.', rule: true })],
  });
  expect(rig.heardBy('a')).toMatch(/port 8123.*makes no rule/s);
  expect(rig.heardBy('parent')).toMatch(/Its notes: .*TZ=UTC/);
  expect(memory.notes.at(-1)).toMatchObject({ specialist: 'a' });
  await rig.undo();
  expect(memory.notes).toHaveLength(1);
});

test('a thread is deleted with its specialists, and not while it holds work that has not landed', async () => {
  const rig = await startRig();
  await rig.turn({ parent: [spawn('a')], a: [add('a.txt'), { status: 400 }] });
  await expect(rig.agents.deleteThread(rig.parent.id)).rejects.toThrow('The work of a has not landed');
  await rig.act(['a'], 'discard');
  await rig.agents.deleteThread(rig.parent.id);
  expect(rig.agents.harness.threads.list(false)).toEqual([]);
});

test('a message to a task that has not started outlives a restart', async () => {
  const rig = await startRig();
  const send = call('send_message', { target: 'b', message: 'Use tabs.' });
  await rig.start({ parent: [together(explore('a'), explore('b', { depends_on: ['a'] }), send), wait()], a: [STALL] });
  await eventually(() => rig.requests.a && rig.requests.parent.length === 2);
  await rig.open();
  await rig.act(['a', 'b'], 'resume');
  expect(rig.heardBy('b')).toContain('Do b.\n\nUse tabs.');
});
