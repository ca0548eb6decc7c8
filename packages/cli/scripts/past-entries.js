import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const IMPORT = /^import \{([^}]*)\} from '@epiphany\/([\w-]+)';/gm;
const EXPORT = /^export \{([^}]*)\} from '\.\/(.+)\.js';/gm;

const valuesIn = (list) =>
  list
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name && !name.startsWith('type '));

/**
 * An esbuild plugin that points each import of a sibling at the file which has the name. Through the package's entry,
 * a command would load and run every file of it that any other command uses.
 */
export function pastEntries(packages) {
  const entries = new Map();
  const fileOf = (name, exported) => {
    const source = join(packages, name, 'src');
    if (!entries.has(name)) {
      const exports = [...readFileSync(join(source, 'index.ts'), 'utf8').matchAll(EXPORT)];
      entries.set(
        name,
        new Map(exports.flatMap(([, list, file]) => valuesIn(list).map((one) => [one, join(source, `${file}.ts`)]))),
      );
    }
    return entries.get(name).get(exported) ?? `@epiphany/${name}`;
  };
  const direct = (_, list, name) =>
    valuesIn(list)
      .map((one) => `import { ${one} } from ${JSON.stringify(fileOf(name, one.split(' ')[0]))};`)
      .join('');
  return {
    name: 'past-entries',
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.ts$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replace(IMPORT, direct),
        loader: 'ts',
      })),
  };
}
