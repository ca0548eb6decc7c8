import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { lines, spawn, startRig } from './rig.js';

// A kill leaves the disk as it was at that moment. So the disk is copied before every write of a landing, and
// Epiphany is started anew on each of those copies.

const NAMES = ['a.txt', 'b.txt', 'deep/c.txt'];
/** What the user does first after the kill. */
const NEXT = ['resumes', 'undoes', 'edits'];
const START = lines('1', '2', '3', '4', '5');
const isOurs = (name) => !/^(\.git|locks|cache|snapshots)(\/|$)|\/\.git(\/|$)/.test(name);

function contentsOf(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter(isOurs);
  const read = (name) =>
    fs.statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()
      ? [[name, fs.readFileSync(join(folder, name), 'utf8')]]
      : [];
  return Object.fromEntries(names.flatMap(read));
}

/** Calls `before` ahead of each call by which a file is added to, replaced or removed. Returns how to stop. */
function watchWrites(before) {
  const spies = ['writeSync', 'renameSync', 'unlinkSync'].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => (before(), real(...args)));
  });
  syncBuiltinESMExports();
  return () => (spies.forEach((spy) => spy.mockRestore()), syncBuiltinESMExports());
}

const fileOf = (...edits) =>
  edits.reduce(
    (text, edit) => (edit === 'append' ? `${text}worker\n` : edit === 'prepend' ? `user\n${text}` : text),
    START,
  );
const present = (files) => Object.fromEntries(Object.entries(files).filter(([, text]) => text !== null));

test('after a kill at any step of a landing, the work lands whole and once, and one undo takes it back', async () => {
  const fate = fc.constantFrom(['append', 'prepend'], ['append', 'keep'], ['delete', 'keep'], ['keep', 'prepend']);
  const property = fc.asyncProperty(
    fc.tuple(fc.constant(['append', 'prepend']), fate, fate),
    fc.nat(2),
    async (fates, shift) => {
      const side = (pick) => Object.fromEntries(NAMES.map((name, n) => [name, pick(...fates[n])]));
      const users = side((_, user) => fileOf(user));
      const workers = { ...side((worker) => (worker === 'delete' ? null : fileOf(worker))), 'new/d.txt': 'new\n' };
      const merged = present({
        ...workers,
        ...side((worker, user) => (worker === 'delete' ? null : fileOf(worker, user))),
      });

      const rig = await startRig({ files: side(() => START) });
      const disks = new Map();
      const git = makeFolder();
      let [top, stop] = ['', () => {}];
      const look = () => {
        const disk = [contentsOf(rig.cwd), contentsOf(rig.home)];
        disks.set(JSON.stringify(disk), disk);
      };
      const work = () => {
        top = rig.task('a').copy;
        fs.cpSync(join(top, '.git'), git, { recursive: true });
        writeFiles(top, workers);
        rig.write(users);
        stop = watchWrites(look);
        return 'Done.';
      };
      await rig.turn({
        parent: [spawn('a'), { calls: [{ name: 'wait_agent', args: {} }] }, () => (stop(), 'Done.')],
        a: [work],
      });
      expect(contentsOf(rig.cwd)).toEqual(merged);
      const halfWritten = [...disks.values()].filter(
        ([files]) => files['a.txt'] === merged['a.txt'] && !files['new/d.txt'],
      );
      expect(halfWritten.length).toBeGreaterThan(0);

      for (const [step, disk] of [...disks.values()].entries()) {
        await rig.agents.harness.close();
        fs.rmSync(dirname(top), { recursive: true, force: true });
        for (const [n, folder] of [rig.cwd, rig.home].entries()) {
          writeFiles(folder, Object.fromEntries(Object.keys(contentsOf(folder)).map((name) => [name, null])));
          writeFiles(folder, disk[n]);
        }
        if (fs.existsSync(top)) fs.cpSync(git, join(top, '.git'), { recursive: true });
        await rig.open();
        const next = NEXT[(step + shift) % NEXT.length];
        if (next === 'undoes') {
          await rig.undo();
          await rig.agents.unfinished(rig.parent);
          expect(contentsOf(rig.cwd)).toEqual(users);
          continue;
        }
        if (next === 'edits') rig.write({ 'a.txt': `later\n${rig.read('a.txt')}` });
        const left = await rig.agents.unfinished(rig.parent);
        if (next === 'edits') {
          if (left.length > 0) await rig.act(['a'], 'resume');
          expect(contentsOf(rig.cwd)).toEqual({ ...merged, 'a.txt': `later\n${fileOf('append', 'prepend')}` });
          continue;
        }
        expect(contentsOf(rig.cwd)).toEqual(left.length > 0 ? users : merged);
        if (left.length > 0) await rig.act(['a'], 'resume');
        expect([contentsOf(rig.cwd), rig.task('a').status, rig.copies()]).toEqual([merged, 'landed', []]);
        await rig.undo();
        expect(contentsOf(rig.cwd)).toEqual(users);
      }
    },
  );
  await fc.assert(property, { seed: 18, numRuns: 2, endOnFailure: true });
});
