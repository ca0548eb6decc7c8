import { hash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors.js';
import { readSetting, repositoryAt } from '../listing/git.js';
import { relativeInside } from '../paths.js';
import { isSettled, tryLstat } from '../stamp.js';
import { writeWhole } from '../write-whole.js';
import type { Project } from './find-project.js';

/** A folder that has been seen. */
interface Place {
  id: string;
  path: string;
  /** Where it has been before. */
  former: string[];
  /** The first line of its reflog, which tells one clone from another and survives a copy. */
  birth?: string;
  origin?: string;
}

const shortDigest = (text: string): string => hash('sha256', text).slice(0, 16);

/** The same after a rename. Inodes are reused, so without a time of birth the path has to count. */
function markOf(folder: string): string {
  const stats = tryLstat(folder);
  return shortDigest(stats?.birthtimeMs ? `${stats.ino} ${stats.birthtimeMs}` : folder);
}

function traitsOf(folder: string): Pick<Place, 'birth' | 'origin'> {
  const repository = repositoryAt(folder);
  if (!repository) return {};
  const birth = readSetting(join(repository.gitDir, 'logs', 'HEAD'))?.split('\n', 1)[0];
  const origin = /\[remote "origin"\][^[]*?url = (.+)/.exec(
    readSetting(join(repository.commonDir, 'config')) ?? '',
  )?.[1];
  return { birth: birth && shortDigest(birth), origin: origin && shortDigest(origin) };
}

/** Whether a folder that is new to the file system is this one: made anew in its place, or carried to another disk. */
function succeeds(known: Place, path: string, { birth, origin }: Pick<Place, 'birth' | 'origin'>): boolean {
  const sameClone = birth !== undefined && known.birth === birth;
  if (known.path !== path) return sameClone && !existsSync(known.path);
  return sameClone || (known.origin === undefined ? known.birth === undefined : known.origin === origin);
}

/**
 * Gives folders ids that survive a move, without writing anything into them. It keeps one small file for each in
 * `folder`. Two processes that meet a new folder at once give it the same id, so there is no lock.
 */
export class Places {
  #known: { changedAt: number | undefined; places: Place[] } | undefined;

  constructor(private readonly folder: string) {}

  /** The id that all of a project's worktrees share. */
  projectId({ main }: Project): string {
    return this.idOf(main);
  }

  /** The id of one folder, given as a real path. Asking is also how a move is noticed. */
  idOf(path: string): string {
    const mark = markOf(path);
    if (!existsSync(path)) return mark;
    const traits = traitsOf(path);
    const marked = this.#read(`${mark}.json`);
    const known = marked ?? this.#all().find((place) => succeeds(place, path, traits));
    const former = [...new Set(known ? [...known.former, known.path] : [])].filter((old) => old !== path);
    const place: Place = { id: known?.id ?? mark, path, former, ...traits };
    // A home that cannot be written still gives an id: only a later move would go unnoticed.
    if (JSON.stringify(place) !== JSON.stringify(marked))
      attempt(() => writeWhole(join(this.folder, `${mark}.json`), JSON.stringify(place)));
    return place.id;
  }

  /** Where a path that was in use at a time is now, if its folder has since been seen elsewhere. */
  follow(path: string, usedAtMs: number): string {
    const isVacated = (old: string): boolean => (tryLstat(old)?.birthtimeMs ?? Number.POSITIVE_INFINITY) > usedAtMs;
    if (!isVacated(path)) return path;
    for (const place of this.#all()) {
      const old = place.former.find((folder) => relativeInside(folder, path) !== undefined && isVacated(folder));
      if (old && existsSync(place.path)) return join(place.path, relativeInside(old, path) ?? '');
    }
    return path;
  }

  #all(): Place[] {
    const stats = tryLstat(this.folder);
    if (stats && stats.ctimeMs === this.#known?.changedAt) return this.#known.places;
    const changedAt = stats && isSettled(stats, Date.now()) ? stats.ctimeMs : undefined;
    const names = attempt(() => readdirSync(this.folder)) ?? [];
    const places = names.flatMap((name) => (name.endsWith('.json') ? (this.#read(name) ?? []) : []));
    this.#known = { changedAt, places };
    return places;
  }

  #read(name: string): Place | undefined {
    // Only this class writes these files, and each one whole.
    return attempt((): Place => JSON.parse(readSetting(join(this.folder, name)) ?? ''));
  }
}
