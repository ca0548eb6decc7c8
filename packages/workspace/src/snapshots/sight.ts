import { dirname } from 'node:path';
import { foldersAbove, treeAbove } from '../paths.js';
import { isSurelyBefore, sameStamp, tryLstat } from '../stamp.js';
import { digestOf, isCounted } from './digest.js';
import { changedAt, folderVersion, isByProduct, isDependencies } from './small-tree.js';
import type { Survey } from './survey.js';

/** What test runners and linters write about their own runs. */
const REPORTS =
  /(^|\/)(coverage|htmlcov|\.nyc_output|\.(pytest|mypy|ruff)_cache|\.turbo|\.eslintcache|\.coverage(\.[^/]*)?|[^/]*\.tsbuildinfo)(\/|$)/;

/** Whether no check's result is likely to depend on this path. */
export const isIncidental = (path: string): boolean =>
  isByProduct(path) || REPORTS.test(path) || /(^|\/)\.git(\/|$)/.test(path);

const hosts = new WeakMap<object, Set<string>>();

/** What the digest covered at one time. */
export class Sight {
  constructor(private readonly survey: Survey) {}

  get digest(): string {
    return digestOf(this.survey.entries);
  }

  /** Whether this file is part of the digest. */
  lists(path: string): boolean {
    const entry = this.survey.entries.get(path);
    return entry !== undefined && isCounted(path, entry);
  }

  /** Whether the digest leaves out this path, or something in it. */
  misses(path: string): boolean {
    const { layout } = this.survey;
    if (!isCounted(path)) return true;
    if ([path, `${path}/`].some((name) => layout.unlisted.has(name))) return true;
    if (treeAbove(layout.unlisted, path)) return true;
    const above =
      hosts.get(layout) ??
      new Set(
        [...layout.unlisted].flatMap((name) => (isIncidental(name) ? [] : [...foldersAbove(name.replace(/\/$/, ''))])),
      );
    hosts.set(layout, above);
    return above.has(path);
  }

  /** Of these paths, whether one is a folder that came or went with nothing in it, which no digest shows. */
  emptyFolderChanged(earlier: Sight, paths: readonly string[]): boolean {
    const parents = new Set(paths.map((path) => dirname(path)));
    const [before, after] = [earlier.survey.layout.folders, this.survey.layout.folders];
    return paths.some((path) => before.has(path) !== after.has(path) && !parents.has(path));
  }

  /** Whether anything that the digest leaves out has changed since. It looks at every such file, so it is slow. */
  async missedChangeSince({ survey: earlier }: Sight): Promise<boolean> {
    const { root, unlisted } = this.survey.layout;
    const isLater = (timeMs: number): boolean => !isSurelyBefore(timeMs, earlier.startedAt);
    for (const path of new Set([...earlier.layout.unlisted, ...unlisted])) {
      if (isIncidental(path)) continue;
      const file = `${root}/${path.replace(/\/$/, '')}`;
      const stats = tryLstat(file);
      if (!stats || !earlier.layout.unlisted.has(path)) return true;
      if (isLater(stats.ctimeMs) || (stats.isDirectory() && (await changedAt(file, isLater, new Set())))) return true;
    }
    return false;
  }

  /** The first folder of installed packages, or local `.env`, that changed after a time of the clock's. It is slow. */
  async installedAfter(timeMs: number): Promise<string | undefined> {
    const { root, unlisted } = this.survey.layout;
    const isLater = (changedMs: number): boolean => changedMs > timeMs;
    for (const path of unlisted) {
      const file = `${root}/${path.replace(/\/$/, '')}`;
      if (/\/\.env[^/]*$/.test(file) && isLater(tryLstat(file)?.ctimeMs ?? 0)) return path;
      if (isDependencies(file) && (await changedAt(file, isLater, new Set()))) return path;
    }
    return undefined;
  }

  /** A short mark of each listed file and each folder of packages, which another process can compare with its own. */
  marks(): [path: string, mark: string][] {
    const { root, unlisted } = this.survey.layout;
    const packages = [...unlisted].filter((path) => path.endsWith('/') && isDependencies(path));
    const files = [...this.survey.entries].filter(([path, entry]) => isCounted(path, entry));
    const versions = [
      ...files.map(([path, { version }]) => ({ path, ...version })),
      ...packages.map((path) => ({ path, ...folderVersion(`${root}/${path.slice(0, -1)}`) })),
    ];
    return versions.map(({ path, mode, oid }) => [path, `${mode}${oid.slice(0, 12)}`]);
  }

  /** The listed files that were last written after a time of the clock's. */
  writtenAfter(timeMs: number): string[] {
    return [...this.survey.entries].flatMap(([path, entry]) =>
      isCounted(path, entry) && entry.stamp.ctimeMs >= timeMs ? path : [],
    );
  }

  /** Whether a path that was written since an earlier sight has surely been as it is now from a time on. */
  isSettledBy(path: string, timeMs: number, earlier: Sight): boolean {
    const { root, folders } = this.survey.layout;
    const above = [...foldersAbove(path)].filter((folder) => folders.has(folder));
    // A removal shows only on the folder that is left, and a folder's move only on that folder.
    const witness = this.survey.entries.get(path) ? path : (above[0] ?? '.');
    return [witness, ...above.filter((folder) => !earlier.survey.layout.folders.has(folder))].every((name) =>
      isSurelyBefore(tryLstat(`${root}/${name}`)?.ctimeMs ?? timeMs, timeMs),
    );
  }

  /** The listed files that were written since, even if they have the same bytes again. */
  writtenSince(earlier: Sight): string[] {
    const [before, after] = [earlier.survey.entries, this.survey.entries];
    return before.differences(after).filter((path) => {
      const [was, now] = [before.get(path), after.get(path)];
      return isCounted(path, now ?? was) && !sameStamp(was?.stamp, now?.stamp);
    });
  }
}
