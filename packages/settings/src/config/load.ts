import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { isAbsent } from '@epiphany/workspace';
import { parse, TomlError } from 'smol-toml';
import { strayKeys } from './keys.js';
import { isTable, mergeTables, parseOverride, type Table } from './overrides.js';
import { type Config, configSchema } from './schema.js';

const valueAt = (table: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce((outer, key) => {
    // Of an array of tables, the last is the one that a line adds to.
    const inner: unknown = Array.isArray(outer) && typeof key === 'string' ? outer.at(-1) : outer;
    return typeof inner === 'object' && inner ? Reflect.get(inner, key) : undefined;
  }, table);

/** The parser keeps no positions, so this finds the last line that names the key and before which it is undefined. */
function lineOfKey(text: string, path: readonly PropertyKey[]): number {
  const lines = text.split('\n');
  const index = lines.findLastIndex((line, at) => {
    if (!path.some((key) => typeof key === 'string' && line.includes(key))) return false;
    try {
      return valueAt(parse(`${lines.slice(0, at).join('\n')}\n`), path) === undefined;
    } catch {
      // The line lies inside a value of several lines.
      return false;
    }
  });
  return Math.max(index, 0) + 1;
}

function parseFile(path: string, text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const key = /^\s*([\w."-]+)\s*=/.exec(text.split('\n')[error.line - 1] ?? '')?.[1];
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new EpiphanyError('invalidConfig', `${path}:${error.line}: ${key ? `${key}: ` : ''}${reason}`);
  }
}

function readText(path: string): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replaceAll('\r\n', '\n');
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw new EpiphanyError('invalidConfig', `${path} cannot be read as UTF-8 text: ${messageOf(error)}`);
  }
}

/** Some keys, and how to tell the user where one of them stands. */
interface Layer {
  table: Table;
  placeOf(path: readonly PropertyKey[]): string;
}

const fileLayer = (file: string, text: string): Layer => ({
  table: parseFile(file, text),
  placeOf: (path) => `${file}:${lineOfKey(text, path)}`,
});

const refuse = (problems: string[]): EpiphanyError =>
  new EpiphanyError('invalidConfig', problems.slice(0, 10).join('\n'));

interface Loaded {
  config: Config;
  /** The text of each file that went into it. */
  texts: Map<string, string | undefined>;
  extra: Table;
  stored: string | undefined;
  idleKeys(): string[];
}

/**
 * `config.toml`, under its chosen profile, under the command line's overrides. The files are read each time, so a
 * mended one takes effect at once.
 */
export class ConfigFile {
  #last: Loaded | undefined;
  readonly #hiddenByProfile = new Map<string, string[]>();

  constructor(
    readonly path: string,
    private readonly overrides: readonly string[] = [],
  ) {}

  /** `extra` is one thread's own overrides. `stored` is the profile that it last had, which holds unless an override names one. */
  load(extra: Table = {}, stored?: string): Config {
    const { config } = this.#loaded(extra, stored);
    if (config.chosenProfile) this.#hiddenByProfile.set(config.chosenProfile, config.hidden_paths ?? []);
    return config;
  }

  /** For what threads share, such as search: it also hides what the profile of any of them hides. */
  loadShared(): Config {
    const config = this.loadOrLast();
    return { ...config, hidden_paths: [config.hidden_paths ?? [], ...this.#hiddenByProfile.values()].flat() };
  }

  /** For work that must go on while the file is broken: the last config that loaded, or else the defaults. */
  loadOrLast(): Config {
    try {
      return this.load();
    } catch {
      return this.#last?.config ?? { file: this.path };
    }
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
    const parsed = configSchema.safeParse(merged);
    if (!parsed.success) {
      const problems = parsed.error.issues.slice(0, 10);
      throw refuse(
        problems.map(
          ({ path, message }) =>
            `${sourceOf(layers, path)}: ${path.join('.')}: ${message.replace(/^Invalid \w+: /, '')}`,
        ),
      );
    }
    const chosen = typeof over.table.profile === 'string' && { chosenProfile: over.table.profile };
    return {
      config: { ...parsed.data, ...chosen, file: this.path },
      texts,
      extra,
      stored,
      idleKeys: () => strays.map(describe),
    };
  }
}
