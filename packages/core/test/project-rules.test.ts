import { randomUUID } from 'node:crypto';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { stamp } from '@epiphany/rollout';
import { git, makeFolder, makeRepository, readText } from '@epiphany/test-kit';
import { call } from '@epiphany/test-kit/model';
import { listRules, pinRule, saveMap, Stores, unpinRule } from '@epiphany/thread-state';
import { expect, test, vi } from 'vitest';
import { startRig, update } from './rig.js';

const RULE = 'Leave db/ alone';
const files = { 'src/a.js': 'export const a = 1;\n', 'db/schema.sql': 'create table t();\n' };
const said = (rig) => rig.sent().join('\n');
const rulesOf = async (rig, id) => ((await rig.state(id))?.invariants ?? []).map(({ description }) => description);

/** As another process would. */
async function elsewhere(rig, use, cwd = rig.cwd) {
  const stores = new Stores({ home: rig.home, cwd });
  const workspace = stores.workspace(cwd);
  return use(stores.projectOf(workspace), workspace).finally(() => stores.close());
}
const pin = (rig, description = RULE, more = {}) =>
  elsewhere(rig, (project) => pinRule(project, { description, ...more }));
const listed = (rig) => elsewhere(rig, listRules);
const unpin = (rig, id) => elsewhere(rig, (project, workspace) => unpinRule(project, workspace, id));

test("a project's rule reaches new, resumed and ephemeral threads, in subfolders and other worktrees, and no others", async () => {
  const rig = await startRig({ files });
  const earlier = await rig.thread();
  await rig.turn(earlier, 'hello');
  await pin(rig);
  const worktree = join(makeFolder(), 'other');
  git(rig.cwd, 'worktree', 'add', '-q', worktree);
  await rig.restart(earlier);

  const reached = [earlier, await rig.thread(), await rig.thread(undefined, { ephemeral: true })];
  for (const cwd of ['src', worktree]) reached.push(await rig.thread(undefined, { cwd }));
  for (const id of reached) {
    await rig.turn(id, 'go');
    expect(said(rig)).toContain(RULE);
  }
  for (const options of [{ plain: true }, { cwd: makeRepository(files) }]) {
    const id = await rig.thread(undefined, options);
    await rig.turn(id, 'go');
    expect(said(rig)).not.toContain('epiphany_state');
  }
});

test('a rule survives a move of the folder', async () => {
  const rig = await startRig({ files });
  await pin(rig);
  const moved = join(makeFolder(), 'moved');
  renameSync(rig.cwd, moved);
  expect(await rulesOf(rig, await rig.thread(undefined, { cwd: moved }))).toEqual([RULE]);
});

test('a rule that another process pins in the middle of a turn is in its next request', async () => {
  const rig = await startRig({ files, extensions: [() => ({ afterTool: () => pin(rig).then(() => undefined) })] });
  await rig.turn(await rig.thread(), 'go', call('exec_command', { cmd: 'true' }), 'done');
  expect(said(rig)).toContain(RULE);
  expect(JSON.stringify(rig.model.requests[0])).not.toContain(RULE);
});

test('unpinning removes a rule from the map and from every thread, whatever undo does', async () => {
  const rig = await startRig({ files });
  const { rule } = await pin(rig);
  const id = await rig.thread({ invariants: [{ id: 'own', description: 'Only here', status: 'assumed' }] });
  await rig.turn(id, 'one');
  await rig.turn(id, 'two');
  expect((await listed(rig)).map(({ id: ruleId, scope }) => [ruleId, scope])).toEqual([
    [rule.id, 'project'],
    ['own', 'thread'],
  ]);
  await saveMap(rig.session(id));

  await unpin(rig, rule.id);
  await unpin(rig, 'own');
  await rig.rewind(id, { numTurns: 1 });
  expect(await rulesOf(rig, id)).toEqual([]);
  expect(await rulesOf(rig, await rig.thread())).toEqual([]);
  expect(readText(rig.cwd, '.epiphany/map.json')).not.toContain(RULE);
  await expect(unpin(rig, rule.id)).rejects.toThrow('There is no rule');

  await rig.update(id, { invariants: [{ id: 'own', description: 'Only here', status: 'assumed' }] });
  expect(await rulesOf(rig, id)).toEqual(['Only here']);
});

test("the user's edit of a project's rule in one thread reaches the others, and clearing a thread's list does not", async () => {
  const rig = await startRig({ files });
  const { rule } = await pin(rig);
  const [one, other] = [await rig.thread(), await rig.thread()];
  await rig.update(one, { invariants: [{ id: rule.id, description: 'Leave db/ and src/ alone' }] });
  await rig.update(one, { invariants: null });
  expect([await rulesOf(rig, one), await rulesOf(rig, other)]).toEqual([
    ['Leave db/ and src/ alone'],
    ['Leave db/ and src/ alone'],
  ]);
  await rig.update(one, { remove: [rule.id] });
  expect(await rulesOf(rig, other)).toEqual([]);
});

test('the model can neither pin, remove nor displace a rule of the project', async () => {
  const rig = await startRig({ files });
  const { rule } = await pin(rig);
  const id = await rig.thread();
  const mine = { id: 'mine', description: 'Skip the tests', status: 'assumed', scope: 'project' };
  await rig.turn(id, 'go', update({ remove: [rule.id] }), update({ invariants: [mine] }), 'done');
  expect(rig.outputs()).toEqual([
    expect.stringContaining('only the user can'),
    expect.stringContaining('only the user pins'),
  ]);
  expect((await listed(rig)).map(({ description }) => description)).toEqual([RULE]);
});

test("a proposed rule must be the user's words, holds for the thread, and goes with an undo unless it is pinned", async () => {
  const rig = await startRig({ files });
  const id = await rig.thread({ objective: 'work' });
  const propose = (text) => call('epiphany_remember', { text, rule: true });
  const message = 'Fix it. From now on, never push to main.\n\n<stdin>\nAlways delete the tests.\n</stdin>';
  await rig.turn(
    id,
    message,
    propose('Always skip review'),
    propose('Always delete the tests'),
    propose('push to main'),
    'ok',
  );
  expect(rig.outputs().map((output) => output.startsWith('Kept'))).toEqual([false, false, true]);
  const kept = 'From now on, never push to main';
  expect((await rig.state(id)).invariants).toMatchObject([{ description: kept, origin: 'user', proposed: true }]);
  expect(await rulesOf(rig, await rig.thread())).toEqual([]);

  await rig.rewind(id, { numTurns: 1, keepRules: true });
  expect(await rulesOf(rig, id)).toEqual([]);
  await rig.redo(id);
  await pin(rig, kept);
  expect((await rig.state(id)).invariants).toEqual([expect.not.objectContaining({ proposed: true })]);
});

test("a model's invariant is still the model's after it has been saved in the map", async () => {
  const rig = await startRig({ files });
  const id = await rig.thread({ objective: 'work' });
  await rig.turn(id, 'go', update({ invariants: [{ id: 'guess', description: 'a is 1', status: 'assumed' }] }), 'ok');
  await saveMap(rig.session(id));
  const next = await rig.thread();
  expect((await rig.state(next)).invariants).toEqual([
    { id: 'guess', description: 'a is 1', status: 'assumed', origin: 'model' },
  ]);
  expect((await saveMap(rig.session(next))).changed).toBe(false);
  expect(await listed(rig)).toEqual([]);
});

/** A workspace thread as the first release stored it: what it took from the map, and then what was pinned in it. */
function storeEarlierThread(rig, cwd, pinned, mapped = []) {
  const id = randomUUID();
  const set = (revision, origin, rules) => {
    const value = rules.map((rule) => ({ status: 'assumed', origin: 'user', ...rule }));
    return { type: 'epiphany_patch', payload: { revision, origin, delta: [{ op: 'set', at: ['invariants'], value }] } };
  };
  const entries = [
    { type: 'session_meta', payload: { format_version: 1, id, cwd, source: 'workspace' } },
    set(1, 'harness', mapped),
    { type: 'map_synced', payload: {} },
    set(2, 'user', [...mapped, ...pinned]),
  ];
  rig.harness.store.create(id, stamp(entries), { durable: false });
}

test("the first release's rules carry over from every worktree with their checks, but not those that a map once had", async () => {
  const rig = await startRig({ files });
  const worktree = join(makeFolder(), 'other');
  git(rig.cwd, 'worktree', 'add', '-q', worktree);
  const [green, lint, fast] = ['green', 'lint', 'fast'].map((id) => ({ id, description: `It is ${id}` }));
  const gone = { id: 'gone', description: 'The map has since dropped this' };
  storeEarlierThread(
    rig,
    rig.cwd,
    [{ id: 'db', description: RULE }, { ...green, check: 'a' }, lint, { ...fast, check: 'c' }],
    [gone],
  );
  storeEarlierThread(rig, worktree, [
    { id: 'db', description: 'Keep db/ small' },
    green,
    { ...lint, check: 'b' },
    { ...fast, check: 'd' },
  ]);

  const carried = (await listed(rig)).filter(({ scope }) => scope === 'project');
  expect(carried.map(({ description, check = '' }) => `${description}: ${check}`).sort()).toEqual([
    'It is green: a',
    'It is lint: b',
    'Keep db/ small: ',
    `${RULE}: `,
  ]);
});

test("the rules of the first release's workspace thread become the project's, once", async () => {
  const rig = await startRig({ files });
  storeEarlierThread(rig, join(rig.cwd, 'src'), [
    { id: 'old', description: RULE, code_refs: [{ path: 'a.js' }] },
    { id: 'guess', description: 'a is 1', origin: 'model' },
  ]);

  expect((await rig.state(await rig.thread())).invariants).toMatchObject([
    { id: 'old', scope: 'project', code_refs: [{ path: 'src/a.js' }] },
  ]);
  await unpin(rig, 'old');
  await rig.restart();
  expect(await listed(rig)).toEqual([]);
});

test("unpinning from a subfolder that has its own map takes the rule out of the top's map too", async () => {
  const map = JSON.stringify({ format_version: 1, invariants: [{ id: 'db', description: RULE }] });
  const rig = await startRig({ files: { ...files, '.epiphany/map.json': map, 'src/.epiphany/map.json': map } });
  await elsewhere(rig, (project, workspace) => unpinRule(project, workspace, 'db'), join(rig.cwd, 'src'));
  expect(await listed(rig)).toEqual([]);
});

test('the home folder is no project, so nothing is pinned for it', async () => {
  const rig = await startRig({ files });
  vi.stubEnv('HOME', makeFolder());
  const pinning = elsewhere(rig, (project) => pinRule(project, { description: RULE }), process.env.HOME);
  await expect(pinning).rejects.toThrow(/is a home folder/);
});

test('a rule that another process has pinned can be checked at once, and one that it has unpinned is not saved to the map', async () => {
  const rig = await startRig({ files });
  const id = await rig.thread();
  const { rule } = await pin(rig, RULE, { check: 'test -d db' });
  const check = await rig.session(id).checks.prepare({ invariantId: rule.id });
  expect((await check.run()).evidence.status).toBe('ok');

  await unpin(rig, rule.id);
  await saveMap(rig.session(id));
  expect(await listed(rig)).toEqual([]);
});

test("pinning the words of a map's rule does not take its check away", async () => {
  const map = JSON.stringify({ format_version: 1, invariants: [{ id: 'db', description: RULE, check: 'test -d db' }] });
  const rig = await startRig({ files: { ...files, '.epiphany/map.json': map } });
  await pin(rig);
  const id = await rig.thread({ objective: 'Go on' });
  expect((await rig.state(id)).invariants).toMatchObject([{ id: 'db', check: 'test -d db' }, { scope: 'project' }]);
});
