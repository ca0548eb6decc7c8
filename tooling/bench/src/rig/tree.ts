import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { prose } from './timing.js';

const PER_FOLDER = 25;

const SETTINGS = ['user.name=Bench', 'user.email=bench@example.com', 'gc.auto=0', 'core.quotePath=false'];

export const git = (cwd: string, ...args: string[]): string =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });

const pathOf = (index: number): string =>
  `src/area${Math.floor(index / PER_FOLDER ** 2)}/part${Math.floor(index / PER_FOLDER)}/file${index}.ts`;

/** Makes `cwd` a repository with one commit: of a folder's files, or of that many made-up ones of twenty lines. */
export function fillRepository(cwd: string, source: string | number): void {
  if (typeof source === 'string') cpSync(source, cwd, { recursive: true, filter: (path) => basename(path) !== '.git' });
  for (let index = 0; typeof source === 'number' && index < source; index++) {
    const file = join(cwd, pathOf(index));
    if (index % PER_FOLDER === 0) mkdirSync(join(file, '..'), { recursive: true });
    const lines = Array.from(
      { length: 20 },
      (_, line) => `export const value${line} = '${prose(20, index + line)}';\n`,
    );
    writeFileSync(file, lines.join(''));
  }
  commitAll(cwd);
}

/** Makes a folder a repository with one commit. */
export function commitAll(cwd: string): void {
  git(cwd, 'init', '-q');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-q', '-m', 'Start');
}
