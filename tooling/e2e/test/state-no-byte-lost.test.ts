import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, text, writeFiles } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeSetting, startServer } from './server.js';

// Every content that is written is unique, so a file's bytes tell who wrote them, and when.

const PATHS = ['a.txt', 'b.txt', 'dir/c.txt', 'dir/naïve d.txt', '.env', 'large.bin'];
const LARGE_BYTES = 17 << 20;
const GIT = 'git -c user.name=T -c user.email=t@example.invalid';
const path = fc.constantFrom(...PATHS);
const edit = fc.record({
  way: fc.constantFrom('overwrite', 'append', 'delete', 'patch', 'userSaves', 'commit', 'stash'),
  path,
});
const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
const step = (type, weight, fields = {}) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });
const history = fc.array(
  fc.oneof(
    step('turn', 6, { edits }),
    step('userEdit', 5, { path, deletes: fc.integer({ min: 0, max: 4 }).map((n) => n === 0) }),
    step('rewind', 5, { numTurns: fc.integer({ min: 1, max: 3 }) }),
    step('redo', 2),
    step('crashInCommand', 1, { edits, path }),
    step('crashInRewind', 2, { afterMs: fc.nat(40), finishes: fc.boolean() }),
    step('forkAndGoOn', 1, { edits }),
  ),
  { minLength: 20, maxLength: 20 },
);

/** A thread, and what the user can rely on. */
class Scene {
  /** The writes of each turn that a rewind can drop, as `{path, before, after, stays}`. */
  turns = [];
  /** The rewinds that a redo can take back. */
  rewinds = [];
  #count = 0;

  static async start() {
    const scene = new Scene();
    scene.setting = await makeSetting({
      files: { 'a.txt': 'by the user, committed\r\n', '.gitignore': '.env\nlarge.bin\n' },
    });
    scene.server = await startServer(scene.setting);
    scene.threadId = await scene.server.thread({ mode: { name: 'observe' } });
    return scene;
  }

  #read(name) {
    const file = join(this.setting.cwd, name);
    return existsSync(file) ? `${statSync(file).size} ${readFileSync(file).toString('latin1', 0, 500)}` : null;
  }

  #files = () => Object.fromEntries(PATHS.map((name) => [name, this.#read(name)]));
  #request = (method, params) => this.server.request(method, { threadId: this.threadId, ...params });

  #callFor({ way, path: name }) {
    const words = `by the agent ${++this.#count}`;
    if (way === 'commit') return shell(`${GIT} commit -qam '${words}'`);
    if (way === 'stash') return shell(`${GIT} stash -u`);
    if (way === 'userSaves') {
      const [waiting, saved] = ['waiting', 'saved'].map((mark) => `.git/${mark}-${this.#count}`);
      void eventually(() => existsSync(join(this.setting.cwd, waiting))).then(() => {
        this.userEdit({ path: name });
        writeFiles(this.setting.cwd, { [saved]: '' });
      });
      return shell(`ls '${name}'; touch ${waiting}; until [ -e ${saved} ]; do sleep 0.01; done`);
    }
    if (way === 'patch' && name !== 'large.bin') return patch(`*** Add File: ${name}`, `+${words}`);
    if (way === 'delete') return shell(`rm -f '${name}'`);
    return shell(`mkdir -p dir; echo ${words} ${way === 'append' ? '>>' : '>'} '${name}'`);
  }

  /** Begins a turn. Each step looks at the files that the one before it wrote. */
  #script(planned, last) {
    const writes = [];
    this.turns.push(writes);
    this.rewinds = [];
    let before;
    return [...planned, undefined].map((next, at) => () => {
      const [now, stays] = [this.#files(), ['userSaves', 'stash'].includes(planned[at - 1]?.way)];
      if (before) writes.push(...PATHS.map((name) => ({ path: name, before: before[name], after: now[name], stays })));
      before = now;
      return next ? this.#callFor(next) : last;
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
      const all = dropped.flat().filter((write) => write.path === name && write.before !== write.after);
      const own = all.slice(all.findLastIndex(({ stays }) => stays) + 1);
      const unbroken = own.every(({ after }, at) => after === (own[at + 1] ? own[at + 1].before : files[name]));
      if (own.length > 0 && unbroken && files[name] !== all[0].before) files[name] = own[0].before;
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
    if (name === 'large.bin' && !deletes) truncateSync(join(this.setting.cwd, name), LARGE_BYTES);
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
    expect(restoredPaths).toEqual(PATHS.filter((name) => before[name] !== after[name]).sort());
    expect(warnings.some((warning) => warning.includes('crash'))).toBe(dropped.some(({ cutShort }) => cutShort));
    const { data } = await this.server.request('workspace/epiphany/setAside');
    const setAside = data.map(({ path: file, bytes }) => `${bytes} ${relative(this.setting.cwd, file)}`);
    for (const name of restoredPaths) if (before[name]) expect(setAside).toContain(`${parseInt(before[name])} ${name}`);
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

  /** Wherever the kill lands, no file has changed, or a redo brings them all back, or a second rewind finishes the first. */
  async crashInRewind({ afterMs, finishes }) {
    if (this.turns.length === 0) return;
    const [before, after] = [this.#files(), this.#filesWithout(this.turns.slice(-1))];
    const rollback = () => this.#request('thread/rollback', { numTurns: 1, restoreFiles: true });
    rollback().catch(() => {});
    await sleep(afterMs);
    if ((await this.#crash()).turns.length < this.turns.length) {
      const preview = await this.#request('thread/epiphany/previewRewind').catch(() => ({}));
      if (finishes && preview.unfinished) await rollback();
      if (finishes) expect(this.#files()).toEqual(after);
      await this.#request('thread/epiphany/redo');
    }
    expect(this.#files()).toEqual(before);
    expect(readdirSync(this.setting.cwd, { recursive: true }).filter((name) => name.includes('.epiphany-'))).toEqual(
      [],
    );
  }

  /** The parent builds on the turns that a fork inherited, and the story goes on in the fork. */
  async forkAndGoOn(step) {
    const { thread } = await this.#request('thread/fork');
    await this.turn(step);
    this.turns.pop();
    for (const write of this.turns.flat()) write.stays = true;
    this.threadId = thread.id;
  }
}

test("across turns, the user's saves, git, forks, crashes and rewinds, no byte of the user's is lost", async () => {
  const property = fc.asyncProperty(history, async (steps) => {
    const scene = await Scene.start();
    for (const next of steps) await scene[next.type](next);
    await scene.server.kill();
  });
  await fc.assert(property, { seed: 6, numRuns: 5, endOnFailure: true });
}, 180_000);
