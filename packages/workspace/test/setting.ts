import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { makeFolder } from '@epiphany/test-kit';
import { afterEach, beforeEach, onTestFinished, vi } from 'vitest';
import { Snapshots } from '../src/index.js';

/** Gives each test an empty home, so that the machine's git settings have no say. */
export function useEmptyHome() {
  beforeEach(() => {
    vi.stubEnv('HOME', makeFolder());
    vi.stubEnv('XDG_CONFIG_HOME', '');
    vi.stubEnv('GIT_CONFIG_GLOBAL', undefined);
    vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.useRealTimers();
  });
}

export const hideGit = () => vi.stubEnv('PATH', makeFolder());

/** Lets new files grow old enough for their stamps to be trusted, so that a test meets the caches. */
export const settle = () => setTimeout(60);

export function openSnapshots(root) {
  const store = join(makeFolder(), 'store');
  const snapshots = new Snapshots(root, store);
  return {
    store,
    snapshots,
    /** The deltas of a command, as a harness gets them and stores them. */
    run: async (command) => {
      const before = await snapshots.take();
      await command();
      return JSON.parse(JSON.stringify(snapshots.changes(before, await snapshots.take())));
    },
    /** Rewinds after a restart. */
    undo: async (deltas) => {
      const restarted = new Snapshots(root, store);
      const plan = await restarted.planRestore(deltas);
      await restarted.restore(plan);
      return plan;
    },
  };
}

export async function patch(snapshots, paths, edit) {
  const changes = await snapshots.track(paths);
  edit();
  return changes();
}

/** Everything under a folder, byte for byte, with modes, links and empty folders. */
export function treeOf(root, prefix = '') {
  const tree = {};
  for (const name of readdirSync(join(root, prefix))) {
    const [path, file] = [prefix + name, join(root, prefix, name)];
    const stats = lstatSync(file);
    if (stats.isDirectory()) Object.assign(tree, { [path]: 'folder' }, treeOf(root, `${path}/`));
    else if (stats.isSymbolicLink()) tree[path] = `link ${readlinkSync(file)}`;
    else tree[path] = `${stats.mode.toString(8)} ${readFileSync(file, 'latin1')}`;
  }
  return tree;
}

/** Runs a script that has the package as `workspace`, and `args`. */
export function startScript(script, ...args) {
  const entry = new URL('../src/index.ts', import.meta.url);
  const source = `import * as workspace from '${entry.href}'; const args = process.argv.slice(1); ${script}`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', source, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

export async function runScript(script, ...args) {
  const child = startScript(script, ...args);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  if (code !== 0) throw new Error(`The script ended with ${code}.`);
  return JSON.parse(output);
}

/** For a script: root may read and write anything. */
export const DROP_ROOT = 'if (process.getuid() === 0) process.setuid(65534);';
