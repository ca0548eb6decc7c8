// anchors REPOSITORY OLD NEW   anchors every function at one revision, and judges each at the other
// anchors FOLDER               times the read of 2,000 refs when no file has changed
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Anchors, findSymbols } from '@epiphany/code-intel';
import { EpiphanyError, type CodeRef, type EpiphanyThreadState } from '@epiphany/protocol';
import { listFiles } from '@epiphany/workspace';
import { given, makeScratch } from './rig/setting.js';
import { medianOf, time } from './rig/timing.js';
import { timeScan } from './search/ripgrep.js';

const READ_REFS = 2000;
const RUNS = 31;

interface Func {
  /** Its file, and its name with those of the definitions around it. */
  key: string;
  ref: { path: string; start_line: number; end_line: number };
  text: string;
}

/** The text without what an anchor may overlook. It is written apart from the package, so that it can disagree. */
function plain(lines: string[]): string {
  const trimmed = lines.map((line) => line.trimEnd().replace(/^\s+/, (indent) => indent.replaceAll('\t', '    ')));
  const margin = Math.min(...trimmed.filter(Boolean).map((line) => line.search(/\S/)));
  return trimmed.map((line) => line.slice(margin)).join('\n');
}

/** As from four spaces to two. */
function isReindented(text: string, other: string): boolean {
  const widen = (narrow: string): string => narrow.replace(/^ +/gm, (indent) => indent + indent);
  return widen(text) === other || widen(other) === text;
}

async function functionsIn(root: string, path: string): Promise<Func[]> {
  const outline = await findSymbols(root, { relation: 'outline', path }).catch((error: unknown) => {
    if (error instanceof EpiphanyError) return [];
    throw error;
  });
  if (outline.length === 0) return [];
  const lines = readFileSync(join(root, path), 'utf8').split('\n');
  return outline.flatMap(({ name, kind, lineStart, lineEnd }, index) => {
    if (!['function', 'method', 'constructor'].includes(kind)) return [];
    const holders = outline.slice(0, index).filter((outer) => outer.lineStart < lineStart && outer.lineEnd >= lineEnd);
    const key = [path, ...holders.map((holder) => holder.name), name].join(' ');
    return [
      {
        key,
        ref: { path, start_line: lineStart, end_line: lineEnd },
        text: plain(lines.slice(lineStart - 1, lineEnd)),
      },
    ];
  });
}

async function allFunctions(root: string): Promise<Func[]> {
  const found: Func[][] = [];
  for (const path of (await listFiles(root)).files) found.push(await functionsIn(root, path));
  return found.flat();
}

function stateOf(refs: CodeRef[]): EpiphanyThreadState {
  const nodes = refs.map((ref, index) => ({ id: `n${index}`, title: ref.path, code_refs: [ref] }));
  return { revision: 0, graphs: { architecture: { nodes } } };
}

const refsOf = (state: EpiphanyThreadState): CodeRef[] =>
  state.graphs?.architecture?.nodes?.flatMap((node) => node.code_refs ?? []) ?? [];

function groupBy(functions: Func[], field: 'key' | 'text'): Map<string, Func[]> {
  const groups = new Map<string, Func[]>();
  for (const each of functions) groups.set(each[field], [...(groups.get(each[field]) ?? []), each]);
  return groups;
}

function extract(repository: string, revision: string, folder: string): string {
  mkdirSync(folder);
  execFileSync('git', ['-C', repository, 'archive', '-o', `${folder}.tar`, revision]);
  execFileSync('tar', ['-xf', `${folder}.tar`, '-C', folder]);
  return folder;
}

async function compareReleases(oldRoot: string, newRoot: string, verbose: boolean): Promise<void> {
  const [before, after] = [await allFunctions(oldRoot), await allFunctions(newRoot)];
  const stored = await new Anchors(oldRoot).anchor(undefined, stateOf(before.map(({ ref }) => ref)));
  const shown = refsOf(await new Anchors(newRoot).resolve(stored));
  const [oldByKey, oldByText] = [groupBy(before, 'key'), groupBy(before, 'text')];
  const [newByKey, newByText] = [groupBy(after, 'key'), groupBy(after, 'text')];
  const counts = new Map<string, number>();
  for (const [index, { key, text, ref: old }] of before.entries()) {
    const ref = shown[index] ?? { path: '' };
    const namesakes = newByKey.get(key) ?? [];
    const copies = newByText.get(text) ?? [];
    const hasText = (each: Func): boolean => each.text === text;
    const isAt = (each: Func): boolean => each.ref.path === ref.path && each.ref.start_line === ref.start_line;
    const isFresh = ref.freshness === 'fresh';
    let outcome: string;
    if (namesakes.some(hasText)) {
      // Of twins with one name, some of which changed, the history does not say which is which.
      const isKnown = namesakes.filter(hasText).length === oldByKey.get(key)?.filter(hasText).length;
      const verdict = !isFresh ? 'LOST OR STALE' : namesakes.some(isAt) ? 'fresh' : 'FRESH AT A TWIN';
      outcome = isKnown ? `unchanged: ${verdict}` : 'undecidable';
    } else if (namesakes.length > 0) {
      const verdict = namesakes.some(isAt) ? 'stale at its new line' : `${ref.freshness} elsewhere`;
      const isRescaled = namesakes.some((each) => isReindented(text, each.text));
      outcome = isRescaled
        ? `re-indented: ${isFresh ? 'fresh' : 'LOST OR STALE'}`
        : `edited: ${isFresh ? 'MISSED' : verdict}`;
    } else if (copies.length === 1 && oldByText.get(text)?.length === 1) {
      outcome = `moved: ${isFresh && copies.some(isAt) ? 'fresh' : 'LOST OR STALE'}`;
    } else if (copies.length > 0) {
      outcome = 'undecidable';
    } else {
      const lines =
        isFresh && existsSync(join(newRoot, ref.path)) ? readFileSync(join(newRoot, ref.path), 'utf8').split('\n') : [];
      const isThere = plain(lines.slice((ref.start_line ?? 1) - 1, ref.end_line)) === text;
      outcome = isThere ? 'undecidable' : `renamed or removed: ${isFresh ? 'MISSED' : ref.freshness}`;
    }
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    if (verbose && /[A-Z]|elsewhere/.test(outcome)) {
      console.error(
        `${outcome}: ${key}:${old.start_line}-${old.end_line} -> ${ref.freshness} ${ref.path}:${ref.start_line}`,
      );
    }
  }
  console.log(`${before.length} functions`);
  for (const [outcome, count] of [...counts].sort(([a], [b]) => a.localeCompare(b)))
    console.log(`${String(count).padStart(7)} ${outcome}`);
}

async function timeRead(root: string): Promise<void> {
  // The first functions of every file, then the second ones: as many files as can be, since each costs a stat.
  const byFile: Func[][] = [];
  for (const path of (await listFiles(root)).files) byFile.push(await functionsIn(root, path));
  const ranked = byFile.flatMap((functions) => functions.map(({ ref }, rank) => ({ ref, rank })));
  const refs = ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, READ_REFS)
    .map(({ ref }) => ref);
  const stored = await new Anchors(root).anchor(undefined, stateOf(refs));
  const anchors = new Anchors(root);
  const first = await time(() => anchors.resolve(stored));
  const read = await medianOf(RUNS, () => time(() => anchors.resolve(stored)));

  const scan = await medianOf(RUNS, () => timeScan(root));
  console.log(
    `${refs.length} refs in ${new Set(refs.map(({ path }) => path)).size} files; first read ${first.toFixed(0)} ms`,
  );
  console.log(
    `later reads ${read.toFixed(1)} ms, ripgrep ${scan.toFixed(1)} ms: ${(read / scan).toFixed(2)} of a scan (medians of ${RUNS})`,
  );
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { verbose: { type: 'boolean' } } });
const [folder, oldRevision, newRevision] = positionals;
const root = given(folder);
if (oldRevision && newRevision) {
  const scratch = makeScratch();
  try {
    const oldRoot = extract(root, oldRevision, join(scratch, 'old'));
    await compareReleases(oldRoot, extract(root, newRevision, join(scratch, 'new')), values.verbose ?? false);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
} else if (folder && !oldRevision) {
  await timeRead(root);
} else {
  console.error('Usage: anchors REPOSITORY OLD NEW [--verbose], or anchors FOLDER');
  process.exitCode = 2;
}
