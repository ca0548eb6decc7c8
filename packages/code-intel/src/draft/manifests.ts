import { posix } from 'node:path';
import { fieldOf } from '@epiphany/protocol';
import { readTextInside } from '../read-inside.js';

export interface Manifest {
  /** The name by which other code imports the package. */
  name?: string;
  description?: string;
}

const MAX_BYTES = 1024 * 1024;

function textAt(data: unknown, ...keys: string[]): string | undefined {
  const value = keys.reduce(fieldOf, data);
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

const table = (data: unknown, ...keys: string[]): Manifest => ({
  name: textAt(data, ...keys, 'name'),
  description: textAt(data, ...keys, 'description'),
});

const element = (xml: string, tag: string): string | undefined =>
  new RegExp(`<${tag}>([^<$]+)</${tag}>`).exec(xml)?.[1];

async function toml(text: string, ...tables: string[][]): Promise<Manifest> {
  const data = (await import('smol-toml')).parse(text);
  return tables.map((keys) => table(data, ...keys)).find(({ name }) => name) ?? {};
}

function pom(text: string): Manifest {
  const own = text.replace(/<parent>[^]{0,2000}?<\/parent>/, '').split(/<(?:dependencies|build|profiles)>/)[0] ?? '';
  return { name: element(own, 'artifactId'), description: element(own, 'description') };
}

/** In order of trust, for a folder that has several. */
const READERS: [RegExp, (text: string, file: string) => Manifest | Promise<Manifest>][] = [
  [/^Cargo\.toml$/, (text) => toml(text, ['package'])],
  [/^pyproject\.toml$/, (text) => toml(text, ['project'], ['tool', 'poetry'])],
  [/^go\.mod$/, (text) => ({ name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] })],
  [/^(composer|package)\.json$/, (text) => table(JSON.parse(text))],
  [/^pom\.xml$/, pom],
  [/\.csproj$/, (text, file) => ({ name: posix.parse(file).name, description: element(text, 'Description') })],
  [
    /\.gemspec$/,
    (text, file) => ({
      name: posix.parse(file).name,
      description: /\.summary\s*=\s*(["'])([^#\n]+)\1/.exec(text)?.[2],
    }),
  ],
  [/^(setup\.py|build\.gradle(\.kts)?|mix\.exs|Package\.swift|pubspec\.yaml)$/, () => ({})],
];

/** The manifest of each of these folders that has one. One that cannot be read still marks a package. */
export async function readManifests(
  root: string,
  paths: string[],
  folders: Set<string>,
): Promise<Map<string, Manifest>> {
  const manifests = new Map<string, Manifest>();
  const nearby = paths.filter((path) => folders.has(posix.dirname(path)));
  for (const [pattern, read] of READERS) {
    for (const path of nearby.filter((each) => pattern.test(posix.basename(each)))) {
      const folder = posix.dirname(path);
      if (manifests.get(folder)?.name) continue;
      try {
        manifests.set(folder, await read(readTextInside(root, path, MAX_BYTES) ?? '', path));
      } catch {
        manifests.set(folder, {});
      }
    }
  }
  return manifests;
}
