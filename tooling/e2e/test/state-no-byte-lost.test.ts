import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, text, writeFiles } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeSetting, startServer } from './server.js';

// Every content that is written is unique, so a file's bytes tell who wrote them, and when.

const PATHS = ['a.txt', 'b.txt', 'dir/c.txt', 'dir/naïve d.txt'];
const path = fc.constantFrom(...PATHS);
const edit = fc.record({ way: fc.constantFrom('overwrite', 'append', 'delete', 'patch'), path });
const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
const step = (type, weight, fields = {}) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });
const history = fc.array(
  fc.oneof(
    step('turn', 6, { edits }),
    step('userEdit', 5, { path, deletes: fc.integer({ min: 0, max: 4 }).map((n) => n === 0) }),
    step('rewind', 5, { numTurns: fc.integer({ min: 1, max: 3 }) }),
    step('redo', 2),
    step('crashInCommand', 1, { edits, path }),
    step('crashInRewind', 1, { afterMs: fc.nat(15) }),
  ),
  { minLength: 20, maxLength: 20 },
);

/** A thread, and what the user can rely on. */
class Scene {
  /** The writes of each turn that a rewind can drop, as `{path, before, after}`. */
  turns = [];
  /** The rewinds that a redo can take back. */
  rewinds = [];
  #count = 0;

  static async start() {
    const scene = new Scene();
    scene.setting = await makeSetting({ files: { 'a.txt': 'by the user, committed\r\n' } });
    scene.server = await startServer(scene.setting);
    scene.threadId = await scene.server.thread({ mode: { name: 'observe' } });
    return scene;
  }

  #read(name) {
    const file = join(this.setting.cwd, name);
    return existsSync(file) ? readFileSync(file, 'latin1') : null;
  }

  #files = () => Object.fromEntries(PATHS.map((name) => [name, this.#read(name)]));
  #request = (method, params) => this.server.request(method, { threadId: this.threadId, ...params });

  #callFor({ way, path: name }) {
    const words = `by the agent ${++this.#count}`;
    if (way === 'patch') return patch(`*** Add File: ${name}`, `+${words}`);
    if (way === 'delete') return shell(`rm -f '${name}'`);
    return shell(`mkdir -p dir; echo ${words} ${way === 'append' ? '>>' : '>'} '${name}'`);
  }

  /** Begins a turn. Each step looks at the file that the one before it wrote. */
  #script(planned, last) {
    const writes = [];
    this.turns.push(writes);
    this.rewinds = [];
    return [...planned, undefined].map((next) => () => {
      if (writes.length > 0) writes.at(-1).after = this.#read(writes.at(-1).path);
      if (!next) return last;
      writes.push({ path: next.path, before: this.#read(next.path) });
      return this.#callFor(next);
    });
  }

  async #crash() {
    await this.server.kill();
    this.server = await startServer(this.setting);
    return (await this.#request('thread/resume')).thread;
  }

  /** A file goes back only if the dropped writes, and nothing else, lead from its old content to its present one. */
  #filesWithout(dropped) {
    const files = this.#files();
    for (const name of PATHS) {
      const own = dropped.flat().filter((write) => write.path === name && write.before !== write.after);
      const unbroken = own.every(({ after }, at) => after === (own[at + 1] ? own[at + 1].before : files[name]));
      if (own.length > 0 && unbroken) files[name] = own[0].before;
    }
    return files;
  }

  async turn({ edits: planned }) {
    const { status } = await this.server.turn(this.threadId, 'Edit', ...this.#script(planned, 'Done.'));
    expect(status).toBe('completed');
  }

  userEdit({ path: name, deletes }) {
    writeFiles(this.setting.cwd, {
      [name]: deletes ? null : Buffer.from(`by the user ${++this.#count}\r\n\xff\0`, 'latin1'),
    });
  }

  async crashInCommand({ edits: planned, path: name }) {
    const written = join(this.setting.cwd, '.git/written');
    const command = `mkdir -p dir; echo cut short ${++this.#count} >> '${name}'; touch .git/written; sleep 600`;
    this.setting.model.play(...this.#script(planned, shell(command)));
    this.turns.at(-1).cutShort = true;
    await this.#request('turn/start', { input: text('Edit') });
    await eventually(() => existsSync(written));
    rmSync(written);
    await this.#crash();
  }

  async rewind({ numTurns }) {
    if (this.turns.length === 0) return;
    const dropped = this.turns.splice(-numTurns);
    const [before, after] = [this.#files(), this.#filesWithout(dropped)];
    const { restoredPaths, warnings } = await this.#request('thread/rollback', { numTurns, restoreFiles: true });
    expect(this.#files()).toEqual(after);
    expect(restoredPaths).toEqual(PATHS.filter((name) => before[name] !== after[name]));
    expect(warnings).toHaveLength(Number(dropped.some(({ cutShort }) => cutShort)));
    this.rewinds.push({
      dropped,
      writes: PATHS.map((name) => ({ path: name, before: before[name], after: after[name] })),
    });
  }

  async redo() {
    const rewind = this.rewinds.pop();
    if (!rewind) return;
    const expected = this.#filesWithout([rewind.writes]);
    await this.#request('thread/epiphany/redo');
    expect(this.#files()).toEqual(expected);
    this.turns.push(...rewind.dropped);
  }

  /** Wherever the kill lands, either no file has changed, or a redo brings them all back. */
  async crashInRewind({ afterMs }) {
    if (this.turns.length === 0) return;
    const before = this.#files();
    this.#request('thread/rollback', { numTurns: 1, restoreFiles: true }).catch(() => {});
    await sleep(afterMs);
    if ((await this.#crash()).turns.length < this.turns.length) await this.#request('thread/epiphany/redo');
    expect(this.#files()).toEqual(before);
  }
}

test("across turns, shell edits, the user's edits, crashes and rewinds, no byte of the user's is lost", async () => {
  const property = fc.asyncProperty(history, async (steps) => {
    const scene = await Scene.start();
    for (const next of steps) await scene[next.type](next);
    await scene.server.kill();
  });
  await fc.assert(property, { seed: 6, numRuns: 5, endOnFailure: true });
}, 180_000);
