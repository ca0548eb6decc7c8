import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readText, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { openTerminal } from './terminal.js';
import { newUser, PROJECT } from './user.js';

const MAP = '.epiphany/map.json';
const refused = (message: string | RegExp) => ({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
const taxNode = { id: 'tax', title: 'Tax', code_refs: [{ path: 'src/tax.ts', start_line: 1, end_line: 3 }] };

async function userWithMap(patch: object) {
  const user = newUser();
  await user.pipe(JSON.stringify(patch), 'update');
  expect(await user.run('map', 'save')).toMatchObject({ code: 0 });
  return user;
}

test('search prints path:line hits, plain in a pipe and highlighted on a terminal', async () => {
  const user = newUser({ ...PROJECT, 'trap.txt': 'total price \x1b]0;owned\x07\n' });
  writeFiles(user.home, { 'config.toml': 'not even = TOML' });
  const { code, stdout, stderr } = await user.run('search', 'total', 'price');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^src\/cart.ts:\d+\n(.*\n)* +3 {2}export function totalPrice/m);
  expect(stdout).not.toContain('\x1b');

  const terminal = openTerminal(user, 'search', 'total price');
  await terminal.sees('owned');
  expect(terminal.raw()).toContain('\x1b[33mtotalPrice');
  expect(terminal.raw()).not.toContain('\x1b]0;');
});

test('in a subfolder, the paths that search and symbols take and print start there', async () => {
  const user = newUser({ ...PROJECT, 'docs/total.md': 'totalPrice' });
  const run = async (...args: string[]) => (await user.run('-C', 'docs', ...args)).stdout;
  expect(await run('search', 'totalPrice', '--in', 'total.md')).toMatch(/^total\.md:1\n/);
  expect(await run('search', 'totalPrice', '--in', join(user.cwd, 'src'))).toMatch(/^\.\.\/src\/cart\.ts:3\n/);
  expect(await run('symbols', '../src/cart.ts')).toContain('../src/cart.ts:3  function totalPrice');
});

test('search gives the same answer from cached code, and replaces that code if it is damaged', async () => {
  const user = newUser();
  const first = await user.run('search', 'total');
  expect(await user.run('search', 'total')).toEqual(first);

  const cache = join(user.home, 'cache', `program-${process.version}`);
  const damaged = readFileSync(cache).fill(0xff, 1000, 100_000);
  writeFileSync(cache, damaged);
  expect(await user.run('search', 'total')).toEqual(first);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test('search takes a query on stdin, --limit and --in, and exits 1 with no hit', async () => {
  const user = newUser();
  const piped = await user.pipe(
    'TypeError\r\n  at taxOf\r\n',
    'search',
    '--json',
    '--limit',
    '1',
    '--in',
    `${user.cwd}/src/cart.ts`,
  );
  expect(JSON.parse(piped.stdout).results).toMatchObject([{ path: 'src/cart.ts' }]);
  expect(await user.run('search', 'zqxjkw')).toMatchObject({ code: 1, stdout: '' });
  expect(await user.run('search')).toMatchObject(refused('The query is empty'));
  expect(await user.run('search', 'tax', '--limit', '0')).toMatchObject(refused('whole number'));
  expect(await user.run('search', 'tax', '--in', '..')).toMatchObject(refused('outside'));
});

test('a reader that leaves early causes no error', async () => {
  const child = newUser().start('search', 'tax');
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
});

test('a closed stderr does not change the exit code', async () => {
  const child = newUser().start('search', 'zqxjkw');
  child.stderr.destroy();
  expect(await once(child, 'close')).toEqual([1, null]);
});

test("symbols lists a name's definitions and references, and a file's outline and imports", async () => {
  const user = newUser();
  expect((await user.run('symbols', 'taxOf')).stdout).toBe('src/tax.ts:1  function taxOf\n');
  expect((await user.run('symbols', 'taxOf', '-r', 'references')).stdout).toContain('src/cart.ts:5');
  expect((await user.json('symbols', 'src/cart.ts')).results).toMatchObject([
    { name: 'totalPrice', lineStart: 3, lineEnd: 6 },
  ]);
  expect((await user.run('symbols', 'src/cart.ts', '-r', 'imports')).stdout).toContain('./tax.js');
  expect(await user.run('symbols', 'absent')).toMatchObject({ code: 1, stdout: '' });
  expect(await user.run('symbols', 'absent.ts', '-r', 'outline')).toMatchObject(refused('absent.ts'));
});

test('init drafts a map that shows and checks clean, and never overwrites it', async () => {
  const user = newUser();
  expect(await user.run('map', 'check')).toMatchObject(refused('epiphany init'));
  expect(await user.run('init')).toMatchObject({ code: 0, stdout: expect.stringContaining(`Wrote ${MAP}`) });
  const drafted = readText(user.cwd, MAP);
  expect((await user.run('map', 'show')).stdout).toMatch(/Architecture.*src/s);
  expect((await user.run('map', 'show', '--mermaid')).stdout).toMatch(/^flowchart/);
  expect(await user.run('map', 'check')).toMatchObject({ code: 0, stdout: '' });
  expect(await user.run('init')).toMatchObject(refused('already exists'));
  expect(readText(user.cwd, MAP)).toBe(drafted);

  writeFiles(user.cwd, { [MAP]: drafted.replace('\n', '\n<<<<<<< HEAD\n') });
  expect(await user.run('map', 'check')).toMatchObject(refused(/map\.json:2/));
});

test('map check lists a stale ref and exits 1, until it is reanchored', async () => {
  const user = await userWithMap({ graphs: { architecture: { nodes: [taxNode] } } });
  expect((await user.json('search', 'taxOf', '--in', 'src/tax.ts')).results[0].nodeIds).toEqual(['tax']);
  writeFiles(user.cwd, { 'src/tax.ts': PROJECT['src/tax.ts'].replace('0.2', '0.25') });
  expect(await user.run('map', 'check')).toMatchObject({ code: 1, stdout: 'src/tax.ts:1  stale  tax\n' });
  expect((await user.json('map', 'check')).problems).toMatchObject([
    { id: 'tax', path: 'src/tax.ts', freshness: 'stale' },
  ]);
  expect(await user.run('map', 'reanchor', 'nonsense')).toMatchObject(refused('nonsense'));
  expect((await user.run('map', 'reanchor')).stdout).toContain('tax');
  expect(await user.run('map', 'check')).toMatchObject({ code: 0 });
});

test('map check does not pass a ref that was written by hand, until it has an anchor', async () => {
  const user = newUser();
  const code_refs = [{ path: 'src' }, { path: 'src/tax.ts' }, { path: 'src/tax.ts', symbol: 'taxOf' }];
  const invariants = [{ id: 'tax', description: 'Tax is added once.', code_refs }];
  const notes = [{ id: 'rate', text: 'The rate is fixed by law.', ref: { path: 'src/tax.ts' } }];
  writeFiles(user.cwd, { [MAP]: JSON.stringify({ format_version: 1, invariants, notes }) });
  expect(await user.run('map', 'check')).toMatchObject({
    code: 1,
    stdout: ['tax', 'tax', 'rate'].map((id) => `src/tax.ts:1  unanchored  ${id}\n`).join(''),
    stderr: expect.stringContaining('3 refs cannot be checked'),
  });
  expect((await user.run('map', 'reanchor')).stdout).toContain('new ref now has its anchor');
  expect(await user.run('map', 'check')).toMatchObject({ code: 0 });
});

test("map save reports a conflict, and keeps the teammate's change", async () => {
  const user = await userWithMap({ graphs: { architecture: { nodes: [taxNode] } } });
  writeFiles(user.cwd, { [MAP]: readText(user.cwd, MAP).replace('"Tax"', '"Theirs"') });
  await user.pipe('{"graphs": {"architecture": {"nodes": [{"id": "tax", "title": "Ours"}]}}}', 'update');
  const { code, stdout } = await user.run('map', 'save');
  expect(code).toBe(1);
  expect(stdout).toMatch(/tax.*title.*Theirs.*Ours/s);
  expect(readText(user.cwd, MAP)).toContain('"Theirs"');
});

test("check runs the map's own check at its top, and leaves alone a pinned rule in the same words", async () => {
  const user = newUser();
  await user.run('pin', 'There are notes', '--check', 'echo mine');
  const [rule] = await user.json('rules');
  const invariants = [{ id: rule.id, description: rule.description, check: 'test -f notes.txt' }];
  writeFiles(user.cwd, { [MAP]: JSON.stringify({ format_version: 1, invariants }) });
  expect(await user.json('check', '-C', 'src', '--sandbox', 'danger-full-access')).toMatchObject([
    { evidence: { command: 'test -f notes.txt', exit_code: 0 } },
  ]);
  expect(await user.json('rules')).toEqual([rule]);
});

test('check runs the pinned rules at the top, with no map', async () => {
  const user = newUser();
  expect(await user.run('check')).toMatchObject(refused('no rule with a check'));
  await user.run('pin', 'There are no notes', '--check', 'test ! -f notes.txt');
  expect(await user.run('check', '-C', 'src', '--sandbox', 'danger-full-access')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('There are no notes'),
  });
});

test("check runs the map's checks, shows a failure's output, and exits 1 for it", async () => {
  const invariants = [
    { id: 'notes', description: 'There are notes', status: 'assumed', check: 'test -f notes.txt' },
    { id: 'tests', description: 'The tests pass', status: 'assumed', check: '(echo broken; exit 3) | cat' },
  ];
  const user = await userWithMap({ invariants });
  const unconfined = ['--sandbox', 'danger-full-access'];
  const { code, stdout } = await user.run('check', ...unconfined);
  expect(code).toBe(1);
  expect(stdout).toMatch(/✓ test -f notes.txt.*failed with exit 3\n {2}│ broken.*1 of 2 checks passed/s);
  expect(await user.json('check', 'notes', ...unconfined)).toMatchObject([
    { invariantIds: ['notes'], evidence: { exit_code: 0 } },
  ]);
  expect(await user.run('check', 'absent')).toMatchObject(refused('notes, tests'));
  expect(await user.run('check', '-c', 'approval_policy=untrusted', ...unconfined)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nobody to ask'),
  });

  const threads = await user.json('threads');
  expect(threads).toHaveLength(1);
  await user.run('check', 'notes', '--thread', threads[0].id, '-c', 'sandbox_mode=danger-full-access');
  expect((await user.json('state')).invariants[0]).toMatchObject({ id: 'notes', status: 'verified' });
});
