import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type ProjectSetup, readProject, withProject } from '../project/read-project.js';
import { strayKeys } from './keys.js';
import { checked, fileLayer, type Layer, readText, refuse, valueAt } from './layer.js';
import { isTable, mergeTables, parseOverride, type Table } from './overrides.js';
import { type Config, configSchema } from './schema.js';

interface Loaded {
  config: Config;
  /** The text of each file that went into it. */
  texts: Map<string, string | undefined>;
  extra: Table;
  stored: string | undefined;
  /** The overrides, which a project's keys lie under. */
  over: Table;
  idleKeys(): string[];
}

/**
 * `config.toml`, under its chosen profile, under a project's files, under the command line's overrides. The files are
 * read each time, so a mended one takes effect at once.
 */
export class ConfigFile {
  #last: Loaded | undefined;
  readonly #hiddenByProfile = new Map<string, string[]>();
  /** The last that loaded, by folder. */
  readonly #inProjects = new Map<string, Config>();

  constructor(
    readonly path: string,
    private readonly overrides: readonly string[] = [],
  ) {}

  /**
   * `extra` is one thread's own overrides. `stored` is the profile that it last had, which holds unless an override names
   * one. With a `cwd`, it has all that the project there may set.
   */
  load(extra: Table = {}, stored?: string, cwd?: string): Config {
    const { config, over } = this.#loaded(extra, stored);
    if (config.chosenProfile) this.#hiddenByProfile.set(config.chosenProfile, config.hidden_paths ?? []);
    if (cwd === undefined) return config;
    const merged = withProject(config, readProject(config, cwd, { withHooks: false }), over);
    this.#inProjects.set(cwd, merged);
    return merged;
  }

  /** What a new thread in that folder would get. */
  loadIn(cwd: string): Config {
    return this.load({}, undefined, cwd);
  }

  /** For what threads share, such as search: it also hides what the profile of any of them hides. */
  loadShared(cwd?: string): Config {
    const config = this.loadOrLast(cwd);
    return { ...config, hidden_paths: [config.hidden_paths ?? [], ...this.#hiddenByProfile.values()].flat() };
  }

  /** For work that must go on while a file is broken: the last config that loaded, or else the defaults. */
  loadOrLast(cwd?: string): Config {
    try {
      return this.load({}, undefined, cwd);
    } catch {
      return this.#inProjects.get(cwd ?? '') ?? this.#last?.config ?? { file: this.path };
    }
  }

  /** What the project at `cwd` sets, and what it may not set until it is trusted. */
  project(cwd: string): ProjectSetup {
    return readProject(this.load(), cwd);
  }

  /** Each key that has no effect, as `file:line: key`. */
  idleKeys(): string[] {
    return this.#loaded({}).idleKeys();
  }

  #loaded(extra: Table, stored?: string): Loaded {
    const last = this.#last;
    if (
      last &&
      last.stored === stored &&
      isDeepStrictEqual(last.extra, extra) &&
      [...last.texts].every(([path, text]) => readText(path) === text)
    )
      return last;
    this.#last = this.#read(extra, stored);
    return this.#last;
  }

  #read(extra: Table, stored: string | undefined): Loaded {
    const texts: Loaded['texts'] = new Map([[this.path, readText(this.path)]]);
    const base = fileLayer(this.path, texts.get(this.path) ?? '');
    const over: Layer = {
      table: [...this.overrides.map(parseOverride), extra].reduce(mergeTables, stored ? { profile: stored } : {}),
      placeOf: () => 'config override',
    };
    const { profile, profiles } = mergeTables(base.table, over.table);
    const names = Object.keys(isTable(profiles) ? profiles : {});
    const sources = [base, over];
    const layers = [base, over];
    const sourceOf = (among: Layer[], path: readonly PropertyKey[]): string =>
      (among.findLast(({ table }) => valueAt(table, path) !== undefined) ?? base).placeOf(path);

    if (profile !== undefined) {
      const name = typeof profile === 'string' ? profile : '';
      // Codex has had profiles both as tables and as files.
      const file = join(dirname(this.path), `${name}.config.toml`);
      if (/^[^/\0]+$/.test(name)) texts.set(file, readText(file));
      const [table, text] = [names.includes(name) && valueAt(profiles, [name]), texts.get(file)];
      if (isTable(table))
        layers.splice(-1, 0, { table, placeOf: (path) => sourceOf(sources, ['profiles', name, ...path]) });
      if (text !== undefined) for (const list of [layers, sources]) list.splice(-1, 0, fileLayer(file, text));
      if (layers.length === 2) {
        const advice = `Choose one that ${this.path} has (${names.join(', ') || 'it has none'}), or add [profiles.<name>].`;
        const place = profile === stored ? 'This thread' : sourceOf(sources, ['profile']);
        throw refuse([`${place}: profile: there is no profile ${JSON.stringify(profile)}. ${advice}`]);
      }
    }

    const strays = sources.flatMap((source) => strayKeys(source.table, names).map((stray) => ({ ...stray, source })));
    const describe = ({ source, path }: (typeof strays)[number]): string =>
      `${source.placeOf(path)}: ${path.join('.')}`;
    const misses = strays.filter(({ advice }) => advice).slice(0, 10);
    if (misses.length > 0) throw refuse(misses.map((miss) => `${describe(miss)} would have no effect: ${miss.advice}`));

    const merged = layers.map(({ table }) => table).reduce(mergeTables);
    const { default_permissions: permissions = ':workspace' } = merged;
    if (permissions !== ':workspace' && merged.sandbox_mode === undefined) {
      const advice =
        'Epiphany has no permission profiles. Set sandbox_mode, and hidden_paths for what must not be read.';
      throw refuse([
        `${sourceOf(layers, ['default_permissions'])}: default_permissions would have no effect: ${advice}`,
      ]);
    }
    const config = checked({ table: merged, placeOf: (path) => sourceOf(layers, path) }, configSchema);
    const chosen = typeof over.table.profile === 'string' && { chosenProfile: over.table.profile };
    return {
      config: { ...config, ...chosen, file: this.path },
      texts,
      extra,
      stored,
      over: over.table,
      idleKeys: () => strays.map(describe),
    };
  }
}
