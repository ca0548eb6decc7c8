import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt, realPath, relativeInside, tryStat } from '@epiphany/workspace';

const MAX_ENTRIES = 2000;

/** What a project's files are held to: a cloned link must not lead the model to the user's secrets. */
export interface Project {
  top: string;
  quotable(): (path: string) => boolean;
  masks: { mask(text: string): string };
}

export const claudeHome = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
export const codexHome = (): string => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'));

/** A path of the user's, in which a leading `~` is their home. */
export const pathFrom = (folder: string, path: string): string => resolve(folder, path.replace(/^~(?=\/|$)/, homedir));

export const isFile = (path: string): boolean => tryStat(path)?.isFile() ?? false;

/** A folder that the user cannot list holds nothing for them. */
export const namesIn = (folder: string): string[] =>
  (tryStat(folder)?.isDirectory() && attempt(() => readdirSync(folder).sort())) || [];

/** The entries of a folder that have these names in any letter case, in the order of `wanted`. */
export function entriesNamed(folder: string, wanted: readonly string[]): string[] {
  const names = namesIn(folder);
  return wanted
    .flatMap((name) => names.filter((candidate) => candidate.toLowerCase() === name.toLowerCase()))
    .map((name) => join(folder, name));
}

/** The files below a folder whose names match, the shallowest first. */
export function filesUnder(root: string, pattern: RegExp): string[] {
  const [files, seen] = [[] as string[], new Set<string>()];
  const pending = namesIn(root).map((name) => join(root, name));
  for (let index = 0; index < Math.min(pending.length, MAX_ENTRIES); index++) {
    const path = pending[index] ?? '';
    if (/\/(\.[^/]*|node_modules|__pycache__)$/.test(path)) continue;
    if (isFile(path)) {
      if (pattern.test(path)) files.push(path);
    } else if (!seen.has(realPath(path))) {
      seen.add(realPath(path));
      for (const name of namesIn(path)) pending.push(join(path, name));
    }
  }
  return files;
}

/** The start of a text file, with plain line ends. */
export function readStart(path: string, maxBytes: number): { text: string; isCut: boolean } {
  const stats = statSync(path);
  // Opening a pipe would wait for ever.
  if (!stats.isFile()) throw new Error('it is not a file');
  const isCut = stats.size > maxBytes;
  const bytes = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
  const fd = openSync(path, 'r');
  try {
    const read = bytes.subarray(0, readSync(fd, bytes));
    const text = new TextDecoder('utf-8', { fatal: true }).decode(read, { stream: isCut });
    return { text: text.replace(/\r\n?/g, '\n'), isCut };
  } finally {
    closeSync(fd);
  }
}

/** The whole of a text file. Throws for one that is too long. */
export function readWhole(path: string, maxKb: number): string {
  const { text, isCut } = readStart(path, maxKb * 1024);
  if (isCut) throw new Error(`it is over ${maxKb} KB`);
  return text;
}

/** Throws unless the model may be shown this file of the project's. */
export function checkQuotable(project: Project, path: string, { mayLeave = false } = {}): void {
  if (!project.quotable()(path)) throw new Error('it leads to a file that is hidden or holds secrets');
  const inner = relativeInside(project.top, realPath(path));
  if (!mayLeave && (inner === undefined || /(^|\/)\.git\//i.test(inner)))
    throw new Error('it leads out of the project');
}
