import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Snapshots } from '../src/index.js';
import { treeOf, useEmptyHome } from './setting.js';

useEmptyHome();

const path = fc.constantFrom('a', 'b', 'd', 'd/a', 'd/e', 'd/e/f', 'é/ x');
const edit = fc.record({ kind: fc.constantFrom('write', 'write', 'delete', 'move', 'link', 'chmod'), path, to: path });
const ignoring = fc.record({ kind: fc.constant('ignore'), path });
const editsOf = (one) => fc.array(one, { minLength: 1, maxLength: 3 });
const anyEdits = editsOf(fc.oneof({ arbitrary: edit, weight: 5 }, { arbitrary: ignoring, weight: 1 }));

const filesOf = (root) => Object.fromEntries(Object.entries(treeOf(root)).filter(([, what]) => what !== 'folder'));

function makeWorld() {
  const root = makeFolder({ a: 'first a', 'd/a': 'first d/a', 'd/e/f': 'first d/e/f' });
  const [store, outside] = [makeFolder(), makeFolder({ a: 'outside' })];
  let writes = 0;
  const kindAt = (name) => lstatSync(join(root, name), { throwIfNoEntry: false });
  /** Makes real folders above a name, whatever was there. */
  const reach = (name) => {
    const folder = dirname(name);
    if (folder !== '.' && !lstatSync(reach(folder), { throwIfNoEntry: false })?.isDirectory()) mkdirSync(clear(folder));
    return join(root, name);
  };
  const clear = (name) => {
    rmSync(reach(name), { recursive: true, force: true });
    return join(root, name);
  };
  const apply = (who, { kind, path, to }) => {
    const file = reach(path);
    const content = `${who} ${writes++}\r\n`;
    if (kind === 'write') writeFileSync(kindAt(path)?.isFile() ? file : clear(path), content);
    if (kind === 'delete') clear(path);
    if (kind === 'link') symlinkSync(outside, clear(path));
    if (kind === 'chmod' && kindAt(path)?.isFile()) chmodSync(file, kindAt(path).mode ^ 0o100);
    if (kind === 'ignore') writeFileSync(join(root, '.gitignore'), `/${path}\n`);
    if (kind === 'move' && kindAt(path) && !to.startsWith(path) && !path.startsWith(to)) renameSync(file, clear(to));
  };
  const world = {
    root,
    outside,
    snapshots: new Snapshots(root, store),
    restart: () => Object.assign(world, { snapshots: new Snapshots(root, store) }),
    edit: (who, edits) => edits.forEach((one) => apply(who, one)),
    async turn(edits) {
      const before = await world.snapshots.take();
      world.edit('agent', edits);
      return world.snapshots.changes(before, await world.snapshots.take());
    },
    async undo(deltas) {
      const plan = await world.snapshots.planRestore(deltas);
      await world.snapshots.restore(plan);
      return plan;
    },
  };
  return world;
}

test('with no one else at work, a rewind of any turns gives back exactly the files before them', async () => {
  const property = fc.asyncProperty(fc.array(editsOf(edit), { minLength: 1, maxLength: 4 }), async (turns) => {
    const world = makeWorld();
    const start = filesOf(world.root);
    const deltas = [];
    for (const edits of turns) deltas.push(...(await world.turn(edits)));
    expect((await world.restart().undo(deltas)).skipped).toEqual([]);
    expect(filesOf(world.root)).toEqual(start);
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test("whatever mix of turns, user edits, crashes and rewinds, no byte of the user's is lost", async () => {
  const event = fc.record({
    kind: fc.constantFrom('turn', 'turn', 'turn', 'user', 'user', 'crash', 'rewind', 'rewind'),
    edits: anyEdits,
    depth: fc.integer({ min: 1, max: 3 }),
  });
  let restored = 0;
  const property = fc.asyncProperty(fc.array(event, { minLength: 6, maxLength: 14 }), async (events) => {
    const world = makeWorld();
    const outside = treeOf(world.outside);
    const turns = [];
    for (const { kind, edits, depth } of events) {
      if (kind === 'user') world.edit('user', edits);
      if (kind === 'turn')
        turns.push({ start: filesOf(world.root), deltas: await world.turn(edits), end: filesOf(world.root) });
      // The command ran, but its deltas were never stored.
      if (kind === 'crash') await world.turn(edits).then(world.restart);
      if (kind !== 'rewind') continue;

      const dropped = turns.splice(-depth);
      const before = filesOf(world.root);
      const plan = await world.undo(dropped.flatMap(({ deltas }) => deltas));
      const after = filesOf(world.root);
      restored += plan.restore.length;
      for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
        if (before[name] === after[name]) continue;
        // From the file as restored to the file as it was, every step is a dropped turn's, and none the user's.
        const touching = dropped.filter(({ deltas }) => deltas.some(({ path }) => path === name));
        const starts = touching.map(({ start }) => start[name]);
        const ends = touching.map(({ end }) => end[name]);
        expect([...starts, before[name]]).toEqual([after[name], ...ends]);
      }
      expect(treeOf(world.outside)).toEqual(outside);

      const redo = await world.restart().undo(plan.restore);
      expect(filesOf(world.root)).toEqual(before);
      await world.undo(redo.restore);
      expect(filesOf(world.root)).toEqual(after);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
  expect(restored).toBeGreaterThan(50);
});
