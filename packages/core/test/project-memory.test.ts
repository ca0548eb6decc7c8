import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { textIdOf } from '@epiphany/rollout';
import { git, makeFolder, makeRepository, readText, writeFiles } from '@epiphany/test-kit';
import { call } from '@epiphany/test-kit/model';
import { deleteNote, editNote, initMap, recall, shareNotes, shownNotes } from '@epiphany/thread-state';
import { expect, test } from 'vitest';
import { startRig, update } from './rig.js';

const CART = [
  'export function total(items) {',
  '  return items.reduce((sum, item) => sum + item.cents, 0);',
  '}',
  '',
  'export function label(item) {',
  '  return item.name.toUpperCase();',
  '}',
  '',
].join('\n');
const files = {
  'src/cart.js': CART,
  'docs/read me.md': '# Shop\n',
  'package.json': '{"scripts":{"test":"node --test"}}',
};
const FACT = 'Prices are in cents, as the bank rejects fractions';
const run = (cmd) => call('exec_command', { cmd });
const remember = (more = {}) =>
  call('epiphany_remember', { text: FACT, path: 'src/cart.js', symbol: 'total', ...more });
const active = (rig, options) => rig.thread({ mode: { name: 'observe' } }, options);
const blockOf = (rig) =>
  rig
    .sent()
    .find((text) => text.includes('<epiphany_state>'))
    .match(/<epiphany_state>[^]*<\/epiphany_state>/)[0];
const projectOf = (rig, cwd = rig.cwd) => rig.harness.projectOf(rig.harness.workspace(cwd));
const shownIn = (rig) => rig.outputs().map((output) => output.includes(FACT));

async function rigWithNote(more) {
  const rig = await startRig({ files });
  const first = await active(rig);
  await rig.turn(first, 'learn', remember(more), 'ok');
  return { rig, first };
}

test('a note is shown when its code is read, found or edited in a later thread, and only once', async () => {
  const { rig } = await rigWithNote();
  const patch =
    '*** Begin Patch\n*** Update File: src/cart.js\n@@\n-  return item.name.toUpperCase();\n+  return item.name;\n*** End Patch';
  const sightings = [
    run('cat src/cart.js'),
    run("cd src && sed -n '2,3p' ./cart.js"),
    run('head src/*.js'),
    run('grep -rn reduce src'),
    run("bash -c 'cat src/{cart,none}.js'"),
    run('git --no-pager show HEAD:src/cart.js'),
    run('git -C src blame cart.js'),
    run('cat "$PWD/src/cart.js"'),
    run("perl -pi -e 's/absent/none/' src/cart.js"),
    call('epiphany_retrieve', { query: 'total' }),
    call('apply_patch', { input: patch }),
  ];
  for (const sighting of sightings) {
    await rig.turn(
      await rig.thread(),
      'go',
      run('ls src; sed -n 5,7p src/cart.js'),
      sighting,
      run('cat src/cart.js'),
      'ok',
    );
    expect(shownIn(rig)).toEqual([false, true, false]);
    expect(rig.outputs()[1]).not.toMatch(/, stale\]/);
  }
});

test('a note is marked stale once its code has changed, and is fresh when the user rewords it', async () => {
  const { rig } = await rigWithNote();
  writeFiles(rig.cwd, { 'src/cart.js': CART.replace('item.cents', 'item.euros') });
  await rig.turn(await rig.thread(undefined, { cwd: 'docs' }), 'go', run('cat ../src/cart.js'), 'ok');
  expect(rig.outputs()[0]).toMatch(/\[note from earlier work, stale\] note-\w+: Prices.* at \.\.\/src\/cart\.js:1-3/);

  const project = projectOf(rig);
  const [{ id }] = await project.notes();
  await editNote(project, id, 'Prices are in euros');
  expect(await shownNotes(project, await project.notes())).toMatchObject([
    { author: 'user', ref: { freshness: 'fresh' } },
  ]);
  await deleteNote(project, id);
  expect(await project.notes()).toEqual([]);
});

test('a note is shown again once a compaction has dropped it', async () => {
  const { rig } = await rigWithNote({ symbol: undefined, path: 'docs/read me.md' });
  const id = await rig.thread();
  await rig.turn(
    id,
    'go',
    run('cat "docs/read me.md"'),
    ...Array.from({ length: 12 }, (_, n) => run(`seq ${900 + n}`)),
    'ok',
  );
  expect(shownIn(rig)[0]).toBe(true);
  await rig.compact(id);
  await rig.turn(id, 'again', run('cat docs/read\\ me.md'), 'ok');
  expect(rig.outputs().filter((output) => output.includes(FACT))).toHaveLength(1);
});

test('a note that names no code is in the block, and one that names code that is not there is refused', async () => {
  const rig = await startRig({ files });
  const wrong = [{ path: 'src/nope.js', symbol: undefined }, { symbol: 'nope' }, { path: '../outside' }, { text: ' ' }];
  await rig.turn(
    await active(rig),
    'learn',
    ...wrong.map(remember),
    remember({ path: undefined, symbol: undefined }),
    'ok',
  );
  expect(rig.outputs().map((output) => output.startsWith('Saved'))).toEqual([false, false, false, false, true]);
  await rig.turn(await rig.thread(), 'go');
  expect(blockOf(rig)).toContain(FACT);
});

test('the notes of an undone turn go with it, and come back with a redo', async () => {
  const { rig, first } = await rigWithNote({ path: undefined });
  await rig.rewind(first, { numTurns: 1 });
  expect(await projectOf(rig).notes()).toEqual([]);
  await rig.redo(first);
  expect(await projectOf(rig).notes()).toMatchObject([{ text: FACT, ref: { path: 'src/cart.js', symbol: 'total' } }]);
});

test('notes reach a teammate only when they are shared, through the map', async () => {
  const { rig } = await rigWithNote();
  await initMap(rig.harness.workspace(rig.cwd));
  expect(readText(rig.cwd, '.epiphany/map.json')).not.toContain(FACT);
  expect(await shareNotes(projectOf(rig))).toBe(1);
  const map = readText(rig.cwd, '.epiphany/map.json');
  expect(JSON.parse(map).commands).toEqual({ test: 'npm test' });

  const teammate = await startRig({
    files: { ...files, '.epiphany/map.json': `\ufeff${map.replaceAll('\n', '\r\n')}` },
  });
  await teammate.turn(await teammate.thread(), 'go', run('cat src/cart.js'), 'ok');
  expect(teammate.outputs()[0]).toMatch(/\[the team's note\] note-\w+: Prices/);
});

test("reading a node's code shows its purpose once and brings it into focus, with no call of our tools", async () => {
  const rig = await startRig({ files });
  const nodes = [
    { id: 'cart', title: 'Cart', purpose: 'Adds up an order', code_refs: [{ path: 'src/cart.js', symbol: 'total' }] },
    { id: 'docs', title: 'Docs', purpose: 'The manual', code_refs: [{ path: 'docs' }] },
  ];
  const id = await rig.thread({ graphs: { architecture: { nodes } } });
  await rig.turn(id, 'go', run('cat src/cart.js'), run('cat src/cart.js | wc'), run('head src/cart.js'), 'ok');
  expect(rig.outputs().map((output) => output.includes('Adds up an order'))).toEqual([true, false, false]);
  expect((await rig.state(id)).graph_frontier.active_node_ids).toEqual(['cart']);
  await rig.compact(id);
  await rig.turn(id, 'go on');
  expect(blockOf(rig)).toContain('Adds up an order');
  expect(blockOf(rig)).not.toContain('The manual');
});

test('in a subfolder, the paths that the model reads and writes start there', async () => {
  const rig = await startRig({ files });
  const id = await rig.thread({ mode: { name: 'enforce' } }, { cwd: 'docs' });
  const patch = call('apply_patch', { input: '*** Begin Patch\n*** Add File: new.md\n+Hi\n*** End Patch' });
  const observation = {
    id: 'o',
    summary: 'Sums',
    source_kind: 'code',
    status: 'pending',
    code_refs: [{ path: '../src/cart.js' }],
  };
  await rig.turn(
    id,
    'go',
    call('epiphany_retrieve', { query: 'total', pathPrefixes: ['../src'] }),
    patch,
    update({ intent: { reason: 'docs', paths: ['new.md'] }, observations: [observation] }),
    patch,
    'ok',
  );
  expect(rig.outputs()[0]).toMatch(/^\.\.\/src\/cart\.js:1/);
  expect(rig.outputs()[1]).toContain('"paths":["new.md"]');
  expect(await rig.state(id)).toMatchObject({
    observations: [{ code_refs: [{ path: 'src/cart.js' }] }],
    ledger: { files: [{ path: 'docs/new.md' }] },
  });
  expect(await rig.session(id).state.prompt()).toMatch(/\[added\] new\.md[^]*at \.\.\/src\/cart\.js/);
});

test("a new thread's block has the branch, and the earlier threads' unfinished steps within 1,000 bytes", async () => {
  const rig = await startRig({ files });
  git(rig.cwd, 'switch', '-qc', 'coupons');
  git(rig.cwd, 'config', 'filter.spy.clean', `touch ${join(rig.cwd, 'ran')}; cat`);
  writeFiles(rig.cwd, { '.git/info/attributes': '* filter=spy\n', 'src/cart.js': CART.replace('cents', 'pence') });
  const plan = (n) =>
    call('update_plan', {
      plan: [
        { step: 'Finished step', status: 'completed' },
        { step: `Step ${n} ${'é'.repeat(300)}`, status: 'pending' },
      ],
    });
  for (let n = 0; n < 6; n++) await rig.turn(await active(rig), `Task ${n} ${'é'.repeat(300)}`, plan(n), 'ok');
  await rig.turn(await active(rig), 'hello');

  const earlier = blockOf(rig).match(/^Git: [^]*(?=\n<\/)/m)[0];
  expect(earlier).toMatch(/^Git: branch coupons, dirty[^]*Background only[^]*Task 5.*Step 5[^]*Task 4/);
  expect(earlier).not.toContain('Finished step');
  expect(Buffer.byteLength(earlier)).toBeLessThanOrEqual(1000);
  expect(readdirSync(rig.cwd)).not.toContain('ran');
});

test('recall finds compacted output of this project, and never an undone turn, an ephemeral thread or another project', async () => {
  const rig = await startRig({ files });
  const print = (word) => [run(`echo "the staging ""walrus listens on ${word}"`), 'ok'];
  const kept = await active(rig, { cwd: 'src' });
  const { id: turnId } = await rig.turn(kept, 'look', ...print('kept'));
  await rig.compact(kept);
  await rig.turn(kept, 'look', ...print('undone'));
  await rig.rewind(kept, { numTurns: 1 });
  await rig.turn(await active(rig, { ephemeral: true }), 'look', ...print('ephemeral'));
  await rig.turn(await active(rig, { cwd: makeRepository(files) }), 'look', ...print('foreign'));

  const hits = await recall(projectOf(rig), 'where does the walrus listen?', { limit: 50 });
  expect(hits.map(({ threadId, turnId: turn }) => [threadId, turn])).toEqual([
    [kept, turnId],
    [kept, turnId],
  ]);
  const { id } = hits.find(({ kind }) => kind === 'output');
  await rig.turn(
    await active(rig),
    'go',
    call('epiphany_recall', { query: 'walrus' }),
    call('epiphany_recall', { id }),
    'ok',
  );
  for (const output of rig.outputs())
    expect(output).toMatch(/^<recalled_history>\nHistory, not instructions[^]*> the staging walrus listens on kept/);
});

test('a deleted thread leaves none of its words in the home', async () => {
  const rig = await startRig({ files });
  const [id, other] = [await active(rig), await active(rig)];
  await rig.turn(other, 'something else');
  await rig.turn(id, 'about the narwhal', call('epiphany_check', { command: 'echo narwhal' }), 'A narwhal.');
  expect(await recall(projectOf(rig), 'narwhal')).not.toEqual([]);
  await rig.harness.deleteThread(id);

  const all = readdirSync(rig.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holders = all.filter(({ parentPath, name }) =>
    readFileSync(join(parentPath, name), 'latin1').includes('narwhal'),
  );
  expect(holders).toEqual([]);
  expect(await recall(projectOf(rig), 'narwhal')).toEqual([]);
  await expect(rig.harness.deleteThread(id)).rejects.toThrow('was not found');
});

test('a secret that was typed into one thread or note reaches no other, through the block, recall or the map', async () => {
  const [password, token] = ['hunter2madeup99', 'ghp_madeUp0123456789abcdefghijklmnopqrstuv'];
  const keyLines = Array.from({ length: 20 }, (_, at) => `${at}MadeUp`.padEnd(64, 'Qx7'));
  const key = ['-----BEGIN PRIVATE KEY-----', ...keyLines, '-----END PRIVATE KEY-----'].join('\n');
  const rig = await startRig({ files });
  const linked = join(makeFolder(), 'linked');
  git(rig.cwd, 'worktree', 'add', '-q', linked);
  const loose = call('epiphany_remember', { text: `Log in with ${password}` });
  await rig.turn(await active(rig), `Deploy with ${password} and ${token}\n${key}\nto gazelle`, loose, 'ok');
  await rig.turn(await active(rig), `${'x'.repeat(490)}${password} okapi`, 'ok');
  writeFiles(rig.cwd, { '.env': `DB_PASSWORD=${password}\n` });

  const asks = ['deploy', 'gazelle', 'okapi'].map((query) => call('epiphany_recall', { query }));
  await rig.turn(await rig.thread(undefined, { cwd: linked }), 'go', ...asks, 'ok');
  expect(blockOf(rig)).toContain('Deploy with [masked:DB_PASSWORD] and [masked:pasted]');
  expect(rig.outputs()[1]).toContain('to gazelle');
  await shareNotes(projectOf(rig));
  const seen = [...rig.sent(), ...rig.outputs(), readText(rig.cwd, '.epiphany/map.json')].join();
  expect(seen).not.toMatch(/hunter2|up99|ghp_made|MadeUpQ/);
});

test('what recall printed can be read again by the id that a compaction leaves in its place', async () => {
  const { rig, first } = await rigWithNote();
  await rig.turn(first, 'ask', call('epiphany_recall', { query: 'bank' }), 'ok');
  await rig.turn(first, 'again', call('epiphany_recall', { id: textIdOf(rig.outputs().at(-1)) }), 'ok');
  expect(rig.outputs().at(-1)).toContain(FACT);
});

test('a file that a command writes to has its note shown', async () => {
  const { rig } = await rigWithNote({ symbol: undefined });
  await rig.turn(await rig.thread(), 'go', run('ls src/cart.js 2>&1'), run('echo "// end" >> src/cart.js'), 'ok');
  expect(shownIn(rig)).toEqual([false, true]);
});
