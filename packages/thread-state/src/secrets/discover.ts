import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type Secret, secretsAmong, secretsInEnvFile, secretsInSettings } from '@epiphany/sandbox';
import {
  attempt,
  entriesIn,
  findProject,
  isEnvFile,
  isSecretFile,
  isSettled,
  Journal,
  relativeInside,
  tryStat,
} from '@epiphany/workspace';

const words = (text: string): string[] => text.trim().split(/\s+/);

const PROFILES = words(`.profile .bash_profile .bashrc .bashrc.local .bash_aliases .zshenv .zprofile .zshrc .zshrc.local
  .config/fish/config.fish .config/fish/conf.d/secrets.fish .env .envrc .secrets .exports .extra`);
/** Tools need these whole, so they cannot be hidden. */
const SETTINGS_IN_HOME = words(`.gitconfig .gitconfig.local .config/git/config .config/pip/pip.conf .pip/pip.conf
  .config/uv/uv.toml .bundle/config .cargo/config.toml .condarc .yarnrc .curlrc .wgetrc`);
/** Files that are worth searching, but often hold a token among their settings. */
const MAY_HOLD_SECRETS =
  /^(\.yarnrc(\.yml)?|\.?bunfig\.toml|\.?mcp\.json|pip\.conf|uv\.toml|\.sentryclirc|(gradle|local|key(store)?)\.properties|(local\.settings|settings\.local)\.json)$|adminsdk.*\.json$/;
/** Git's ignore rules are no guide here: they are what usually covers a `.env`. */
const NOT_THE_USERS =
  /^(\.git|node_modules|\.?venv|site-packages|__pycache__|target|\.cache|\.tox|Library|locales?|i18n)$/;
const MAX_FOLDERS = 10_000;
/** The nearest folders and files are looked into at every call. The rest get at most a twentieth of the time. */
const NEAR_FOLDERS = 100;
const NEAR_FILES = 100;
/** A watcher says which folders to look into, but does not pay in a process that ends sooner than this. */
const WATCH_AFTER_MS = 1000;

/** Undefined for what has changed too lately to tell. */
function stampOf(path: string): number | undefined {
  const stats = tryStat(path);
  if (!stats) return 0;
  return isSettled(stats, Date.now()) ? stats.ctimeMs : undefined;
}

function entriesOf(folder: string): { folders: string[]; files: string[] } {
  const entries = entriesIn(folder);
  const paths = (chosen: typeof entries): string[] => chosen.map(({ name }) => join(folder, name));
  const names = new Set(entries.map(({ name }) => name));
  // An SSH key may have any name, but its public half lies beside it.
  const holdsSecrets = (name: string): boolean =>
    isSecretFile(name) ||
    (name === 'auth.json' && names.has('composer.json')) ||
    MAY_HOLD_SECRETS.test(name) ||
    names.has(`${name}.pub`);
  // The address of a remote may hold a token.
  const gitConfig = names.has('.git') ? attempt(() => join(findProject(folder).main, '.git/config')) : undefined;
  return {
    folders: paths(entries.filter((entry) => entry.isDirectory() && !NOT_THE_USERS.test(entry.name))),
    files: [
      ...paths(entries.filter((entry) => !entry.isDirectory() && holdsSecrets(entry.name))),
      ...(gitConfig ? [gitConfig] : []),
    ],
  };
}

/** Finds the secrets of our environment, the user's profiles and settings, and the files that hold them under some folders. */
export class SecretFinder {
  readonly #folders = new Map<string, { stamp: number | undefined; folders: string[] }>();
  readonly #files = new Map<string, number | undefined>();
  #environment = '';
  #nextWalkAt = 0;
  #watchAt: number | undefined;
  #journal: Journal | undefined;

  /** The last root holds the others. `passOver` is a folder not to look into. */
  constructor(
    private readonly roots: readonly string[],
    private readonly passOver: string,
  ) {}

  /** The secrets of whatever has changed since the last call. */
  *news(): Iterable<Secret> {
    const environment = JSON.stringify(process.env);
    if (environment !== this.#environment) yield* secretsAmong(process.env);
    this.#environment = environment;
    const start = performance.now();
    const isFirst = this.#folders.size === 0;
    const isDue = start >= this.#nextWalkAt;
    this.#watchAt ??= start + WATCH_AFTER_MS;
    if (start > this.#watchAt) this.#watch();
    this.#walk(isDue);
    const home = homedir();
    const profiles = PROFILES.map((name) => `${home}/${name}`);
    const inHome = [...profiles, ...SETTINGS_IN_HOME.map((name) => `${home}/${name}`)];
    for (const [index, path] of [...new Set([...inHome, ...this.#files.keys()])].entries()) {
      const [known, isEnv] = [this.#files.get(path), profiles.includes(path) || isEnvFile(basename(path))];
      if (!isDue && !isEnv && known !== undefined && index > NEAR_FILES) continue;
      const stamp = stampOf(path);
      if (stamp === undefined || stamp !== known) yield* (isEnv ? secretsInEnvFile : secretsInSettings)(path);
      this.#files.set(path, stamp);
    }
    // The first walk reads everything, and so says nothing of what the next will cost.
    if (isDue && !isFirst) this.#nextWalkAt = start + 20 * (performance.now() - start);
  }

  close(): void {
    this.#watchAt = Number.POSITIVE_INFINITY;
    this.#journal?.close();
  }

  #watch(): void {
    const top = this.roots.at(-1);
    this.#watchAt = Number.POSITIVE_INFINITY;
    if (top && this.roots.every((root) => relativeInside(top, root) !== undefined)) this.#journal = Journal.open(top);
  }

  #walk(isDue: boolean): void {
    const events = this.#journal?.take();
    if (events?.size === 0) return;
    const journal = this.#journal?.isOpen ? this.#journal : undefined;
    const paths = [...(events?.keys() ?? [])].map((path) => join(journal?.root ?? '', path));
    const changed = new Set(paths.flatMap((path) => [path, dirname(path)]));
    const limit = isDue || journal ? MAX_FOLDERS : NEAR_FOLDERS;
    // The nearest first, in case there are too many.
    const queue = new Set(this.roots);
    for (const folder of queue) {
      const isWatched = journal?.coverFolder(folder.slice(journal.root.length + 1)) === false;
      const known = isWatched && !changed.has(folder) ? this.#folders.get(folder) : undefined;
      for (const inner of (known ?? this.#read(folder)).folders)
        if (queue.size < limit && inner !== this.passOver) queue.add(inner);
    }
  }

  #read(folder: string): { folders: string[] } {
    const [stamp, known] = [stampOf(folder), this.#folders.get(folder)];
    if (known && stamp !== undefined && stamp === known.stamp) return known;
    const { folders, files } = entriesOf(folder);
    for (const path of files) if (!this.#files.has(path)) this.#files.set(path, undefined);
    this.#folders.set(folder, { stamp, folders });
    return { folders };
  }
}
