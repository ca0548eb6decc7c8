import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, update } from './rig.js';

const files = {
  'src/cart.js': 'export function total(items) {\n  return sumOfPrices(items) * TAX;\n}\n',
  'notes.txt': '0\n',
};
const code_refs = [{ path: 'src/cart.js', symbol: 'total' }];
const cart = { graphs: { architecture: { nodes: [{ id: 'cart', title: 'The cart', code_refs }] } } };
const taxed = {
  id: 'taxed',
  description: 'Totals include tax',
  status: 'assumed',
  check: 'grep -q TAX src/cart.js',
  code_refs,
};
const editCart = (from, to) =>
  patch(
    '*** Update File: src/cart.js',
    '@@',
    ...[`-${from}`, `+${to}`].map((line) => `${line[0]}  return sumOfPrices(items) * ${line.slice(1)};`),
  );

test('our tools together stay within 2,000 tokens', async () => {
  const rig = await startRig();
  await rig.turn(await rig.thread(cart), 'one');
  const tools = rig.model.requests[0].body.tools.filter(({ name }) => name.startsWith('epiphany_'));
  expect(tools).toHaveLength(8);
  // This JSON has 4.2 characters to a token in o200k_base, and more in cl100k_base.
  expect(JSON.stringify(tools).length).toBeLessThan(7600);
  expect(JSON.stringify(tools)).not.toMatch(/"(\$ref|pattern|maxLength)"/);
});

test('the model and a client search, look up symbols and read parts of the state', async () => {
  const rig = await startRig({ files });
  const threadId = await rig.thread({ ...cart, invariants: [taxed], objective: 'An aim' });
  await rig.turn(
    threadId,
    'Look around',
    call('epiphany_retrieve', { query: 'sum of prices' }),
    call('epiphany_symbols', { name: 'total', relation: 'definitions' }),
    call('epiphany_read', { path: 'src' }),
    call('epiphany_read', { id: 'nothing' }),
    call('epiphany_retrieve', { query: 'total', pathPrefixes: ['..'] }),
  );
  const [hits, symbols, part, ...refusals] = rig.outputs();
  expect(hits).toMatch(/^src\/cart\.js:1-3 \(nodeIds: cart\)/);
  expect(symbols).toBe('src/cart.js:1-3 function total');
  expect(Object.keys(JSON.parse(part)).sort()).toEqual(['graphs', 'invariants', 'revision']);
  expect(refusals).toEqual([expect.stringContaining('No record'), expect.stringContaining('outside')]);

  const { results } = await rig.session(threadId).state.retrieve('sum of prices', {});
  expect(results[0]).toMatchObject({ path: 'src/cart.js', nodeIds: ['cart'] });
  expect(await rig.session(threadId).state.symbols({ path: 'src/cart.js', relation: 'outline' })).toMatchObject({
    results: [{ name: 'total', kind: 'function', path: 'src/cart.js', lineStart: 1, lineEnd: 3 }],
  });
  expect((await rig.state(threadId)).revision).toBe(1);
});

test('the model gets references with their lines, the nodes that cover a line, and what was skipped', async () => {
  const source = 'function tax() {}\nfunction total() {\n  tax();\n  return tax();\n}\n';
  const rig = await startRig({ files: { 'a.js': source, 'B.vue': '{{ tax() }}', 'c.bin': '\0' } });
  const node = (id, start_line, end_line) => ({ id, title: id, code_refs: [{ path: 'a.js', start_line, end_line }] });
  const threadId = await rig.thread({ graphs: { architecture: { nodes: [node('tax', 1, 1), node('total', 2, 5)] } } });
  await rig.turn(
    threadId,
    'Look around',
    call('epiphany_symbols', { name: 'tax', relation: 'references' }),
    call('epiphany_retrieve', { query: 'a.js:4' }),
    call('epiphany_retrieve', { query: 'absent' }),
  );
  expect(rig.outputs()).toEqual([
    expect.stringMatching(
      /^a\.js\n  3: tax\(\);\n  4: return tax\(\);\nB\.vue \(by word\)\n  1: {{ tax\(\) }}\n\n.*no parser/,
    ),
    expect.stringMatching(/^a\.js:1-5 \(nodeIds: total\)/),
    expect.stringMatching(/^Nothing matches\.\n\nNot searched: "c\.bin"/),
  ]);
});

test("the model can send back what it read, but cannot change the mode or the harness's evidence", async () => {
  const rig = await startRig({ files });
  const threadId = await rig.thread({ ...cart, invariants: [taxed], mode: { name: 'enforce' } });
  const evidence = await rig.session(threadId).check({ invariantId: 'taxed' });
  await rig.turn(
    threadId,
    'Try things',
    call('epiphany_read', {}),
    () => update(rig.outputs()[0]),
    update({ mode: { name: 'observe' } }),
    update({ mode: null }),
    update({ recent_evidence: [{ id: evidence.id, summary: 'Even better' }] }),
    update({ remove: [evidence.id] }),
    { text: '<epiphany_state>Objective: said in prose</epiphany_state>' },
  );
  expect(rig.outputs().slice(1)).toEqual([
    'Revision 3: nothing changed.',
    ...Array(2).fill(expect.stringContaining('only the user can change the mode')),
    ...Array(2).fill(expect.stringContaining("the harness's evidence")),
  ]);
  expect(await rig.state(threadId)).toMatchObject({
    revision: 3,
    mode: { name: 'enforce' },
    recent_evidence: [evidence],
  });
});

describe('checks', () => {
  test('settle their invariant, by a client or by an ordinary command, and are announced', async () => {
    const rig = await startRig({ files });
    const threadId = await rig.thread({ invariants: [taxed] });
    const evidence = await rig.session(threadId).check({ invariantId: 'taxed' });
    expect(evidence).toMatchObject({
      origin: 'harness',
      status: 'ok',
      command: taxed.check,
      exit_code: 0,
      current: true,
    });
    expect(rig.eventsOf('evidenceAppended')).toEqual([{ threadId, revision: 2, evidence }]);
    expect((await rig.state(threadId)).invariants[0].status).toBe('verified');

    await rig.turn(threadId, 'Drop the tax', editCart('TAX', '1'), shell('ls'), shell(taxed.check));
    expect(rig.outputs()[0]).toContain('Rule taxed is about code that you changed');
    expect(await rig.state(threadId)).toMatchObject({
      revision: 3,
      invariants: [{ status: 'violated' }],
      recent_evidence: [
        { status: 'failed', current: true },
        { status: 'ok', current: false },
      ],
      ledger: { checks: [{ command: taxed.check, exit_code: 1, current: true }] },
    });
    const reworded = await rig.update(threadId, { invariants: [{ id: 'taxed', check: 'true' }] });
    expect(reworded.epiphanyState.invariants[0].status).toBe('assumed');
  });

  test("that a map names run only on request, and only with the approval that the model's commands need", async () => {
    const invariants = [{ id: 'cloned', description: 'From a stranger', check: 'touch ran' }];
    const map = JSON.stringify({ format_version: 1, invariants });
    const rig = await startRig({ files: { '.epiphany/map.json': map }, config: 'approval_policy = "untrusted"' });
    const threadId = await rig.thread();
    rig.answer(() => 'decline');
    await expect(rig.session(threadId).check({ invariantId: 'cloned' })).rejects.toMatchObject({ code: 'notApproved' });
    expect([existsSync(join(rig.cwd, 'ran')), (await rig.state(threadId)).revision]).toEqual([false, 1]);
  });
});

describe('promotion', () => {
  const observations = [{ id: 'seen', summary: 'Tax is applied last', source_kind: 'search', status: 'pending' }];
  const addition = { graphs: { dataflow: { nodes: [{ id: 'tax', title: 'Apply tax' }] } } };

  test("by the model needs the harness's passing evidence on the code as it is at that moment", async () => {
    const rig = await startRig({ files });
    const threadId = await rig.thread({ observations });
    const promote = (evidenceId) => call('epiphany_promote', { observationId: 'seen', evidenceId, patch: addition });
    const latest = () => rig.eventsOf('evidenceAppended').at(-1).evidence.id;
    await rig.turn(
      threadId,
      'Record it',
      promote(),
      update({ recent_evidence: [{ id: 'mine', kind: 'check', status: 'ok', summary: 'Trust me' }] }),
      promote('mine'),
      call('epiphany_check', { command: 'false' }),
      () => promote(latest()),
      call('epiphany_check', { command: 'true' }),
      () => (writeFiles(rig.cwd, { 'notes.txt': '1\n' }), promote(latest())),
      () => (writeFiles(rig.cwd, { 'notes.txt': '0\n' }), promote(latest())),
    );
    expect(rig.outputs().filter((output) => /promoted/.test(output))).toEqual([
      ...['no evidence', 'not recorded by the harness', 'failed', 'no longer current'].map((why) =>
        expect.stringContaining(why),
      ),
      'Revision 5: promoted.',
    ]);
    expect(await rig.state(threadId)).toMatchObject({
      ...addition,
      observations: [{ status: 'promoted', evidence_ids: [latest()] }],
    });
  });
});

describe('gates', () => {
  /** Makes the call that the latest refusal spells out. */
  const unblock = (rig) => () => call('epiphany_update', /epiphany_update with (.*)/.exec(rig.outputs().at(-1))[1]);

  test('observe counts unexplained writes, and warns both sides of a file that is rewritten again and again', async () => {
    const rig = await startRig({ files });
    const threadId = await rig.thread({ mode: { name: 'observe' } });
    const intent = update({ intent: { reason: 'Keep notes', paths: ['notes.txt'] } });
    await rig.turn(
      threadId,
      'one',
      shell('echo 1 > notes.txt'),
      intent,
      ...[2, 3, 4].map((n) => shell(`echo ${n} > notes.txt`)),
    );
    expect(rig.warnings()).toEqual([expect.stringContaining('notes.txt')]);
    expect(rig.outputs().at(-1)).toContain(rig.warnings()[0]);
    const state = await rig.state(threadId);
    expect(state).toMatchObject({ revision: 2, churn: { unexplained_writes: 1 } });
    expect(state).not.toHaveProperty('intent');
  });

  test('enforce refuses a patch with no intent or outside it, until the call that it names is made', async () => {
    const rig = await startRig({ files });
    const threadId = await rig.thread({ mode: { name: 'enforce' } });
    const [edit, add] = [
      editCart('TAX', 'RATE'),
      shell("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: b.txt\n+b\n*** End Patch\nEOF"),
    ];
    await rig.turn(threadId, 'one', edit, unblock(rig), edit, add, unblock(rig), add);
    expect(rig.outputs()).toEqual(
      ['no intent', 'Revision 2', 'Applied', 'does not cover b.txt', 'Revision 3', 'Applied'].map((words) =>
        expect.stringContaining(words),
      ),
    );
    await rig.turn(threadId, 'two', editCart('RATE', 'TAX'));
    expect(rig.outputs().at(-1)).toContain('no intent');
    expect(readText(rig.cwd, 'src/cart.js')).toContain('RATE');
  });

  test("enforce refuses a patch under a claim that was stale before the turn, but not by the turn's own edits", async () => {
    const rig = await startRig({ files });
    const threadId = await rig.thread({ ...cart, mode: { name: 'enforce' } });
    writeFiles(rig.cwd, { 'src/cart.js': files['src/cart.js'].replace('TAX', 'A') });
    const intent = update({ intent: { reason: 'Rename', paths: ['src'] } });
    await rig.turn(threadId, 'one', intent, editCart('A', 'B'), unblock(rig), editCart('A', 'B'), editCart('B', 'C'));
    expect(rig.outputs()[1]).toMatch(/stale when the turn began \(cart\)/);
    expect(readText(rig.cwd, 'src/cart.js')).toContain('* C;');
  });

  test('enforce lets a patch edit the lines around a stale claim, but not move its file', async () => {
    const source = `const TAX = 1;\n${files['src/cart.js']}const END = 1;\n`;
    const rig = await startRig({ files: { 'src/cart.js': source } });
    const threadId = await rig.thread({ ...cart, mode: { name: 'enforce' } });
    writeFiles(rig.cwd, { 'src/cart.js': source.replace('* TAX', '* A') });
    const file = '*** Update File: src/cart.js';
    const set = (name) => ['@@', `-const ${name} = 1;`, `+const ${name} = 2;`];
    await rig.turn(
      threadId,
      'one',
      update({ intent: { reason: 'Tune', paths: ['src'] } }),
      patch(file, '*** Move to: src/basket.js', ...set('END')),
      patch(file, '@@ export function total(items) {', '+  log(items);'),
      patch(file, ...set('TAX'), ...set('END')),
    );
    expect(rig.outputs().slice(1)).toEqual(['stale', 'stale', 'Applied'].map((word) => expect.stringContaining(word)));
  });

  test.each(['exec_command', 'epiphany_check'])(
    'enforce reports the writes of %s right afterwards, to both sides',
    async (tool) => {
      const rig = await startRig({ files });
      const threadId = await rig.thread({ ...cart, mode: { name: 'enforce' } });
      writeFiles(rig.cwd, { 'src/cart.js': files['src/cart.js'].replace('TAX', 'A') });
      const command = 'echo >> src/cart.js';
      await rig.turn(threadId, 'one', tool === 'exec_command' ? shell(command) : call(tool, { command }));
      expect(rig.warnings()).toEqual([expect.stringContaining('no intent'), expect.stringContaining('stale')]);
      for (const warning of rig.warnings()) expect(rig.outputs()[0]).toContain(warning);
    },
  );
});
