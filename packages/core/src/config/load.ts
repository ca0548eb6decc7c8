import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { EpiphanyError } from '@epiphany/protocol';
import { messageOf } from '@epiphany/protocol/internal';
import { parse, TomlError } from 'smol-toml';
import { isMissing } from '../store/files.js';
import { mergeTables, parseOverride, type Table } from './overrides.js';
import { type Config, configSchema } from './schema.js';

const valueAt = (table: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce((inner, key) => (typeof inner === 'object' && inner ? Reflect.get(inner, key) : undefined), table);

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

/** `config.toml` under the command line's overrides. The file is read each time, so a mended one takes effect at once. */
export class ConfigFile {
  #last: { text: string; extra: Table; config: Config } | undefined;

  constructor(
    readonly path: string,
    private readonly overrides: readonly string[] = [],
  ) {}

  /** `extra` is one thread's own overrides. */
  load(extra: Table = {}): Config {
    const text = this.#read();
    if (this.#last?.text === text && isDeepStrictEqual(this.#last.extra, extra)) return this.#last.config;
    const over = [...this.overrides.map(parseOverride), extra].reduce(mergeTables, {});
    const parsed = configSchema.safeParse(mergeTables(parseFile(this.path, text), over));
    if (!parsed.success) {
      const problems = parsed.error.issues.slice(0, 10).map(({ path, message }) => {
        const where = valueAt(over, path) === undefined ? `${this.path}:${lineOfKey(text, path)}` : 'config override';
        return `${where}: ${path.join('.')}: ${message.replace(/^Invalid \w+: /, '')}`;
      });
      throw new EpiphanyError('invalidConfig', problems.join('\n'));
    }
    this.#last = { text, extra, config: { ...parsed.data, file: this.path } };
    return this.#last.config;
  }

  #read(): string {
    try {
      return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(this.path)).replaceAll('\r\n', '\n');
    } catch (error) {
      if (isMissing(error)) return '';
      throw new EpiphanyError('invalidConfig', `${this.path} cannot be read as UTF-8 text: ${messageOf(error)}`);
    }
  }
}
