import type { CodeRef } from '@epiphany/protocol';
import type { Grammar } from '../symbols/grammar.js';
import { importsIn } from '../symbols/imports.js';
import { grammarOf } from '../symbols/languages.js';
import { parseSource } from '../symbols/parse.js';
import { ImportTargets } from './import-targets.js';
import type { Manifest } from './manifests.js';
import { foldersAbove, type Part } from './parts.js';

export interface Dependency {
  source: Part;
  target: Part;
  /** One import that proves it. */
  ref: CodeRef;
  importers: Set<string>;
}

/** These bound the parsing, so that a draft takes seconds in a repository of any size. */
const MAX_PARSED_FILES = 2400;
const MAX_HEAD_LINES = 400;
/** Up to this many edges can be read at a glance. Past it, each part keeps its strongest. */
const READABLE_EDGES = 80;

const IMPORT_LINE =
  /^(import|from|(pub )?use|(global )?using|# *include| *(require|autoload))\b|^(\}|export).* from |\brequire\(/;
const NAMESPACE = /^(?:package|namespace) +([\w.\\]+)/m;

/** The top of a file, as far as its imports go: parsing the rest would take ten times as long. */
function headOf(text: string): string[] {
  const lines = text.split('\n', MAX_HEAD_LINES);
  const last = lines.findLastIndex((line) => IMPORT_LINE.test(line.slice(0, 400)));
  const blank = lines.findIndex((line, index) => index > last && line.trim() === '');
  const closer = /[({]\s*$/.test(lines[last] ?? '')
    ? lines.findIndex((line, index) => index > last && /^[)}]/.test(line))
    : -1;
  return last < 0 ? [] : lines.slice(0, blank < 0 ? undefined : Math.max(blank, closer + 1));
}

interface Found {
  part: Part;
  family: Grammar['family'];
  name: string;
  ref: CodeRef;
  length: number;
}

async function readImports(parts: Part[], read: (path: string) => string | undefined) {
  const imports: Found[] = [];
  const namespaces = new Map<string, string>();
  for (const part of parts) {
    const stride = Math.ceil(part.files.length / (MAX_PARSED_FILES / parts.length));
    for (const [index, { path }] of part.files.entries()) {
      const family = grammarOf(path)?.family;
      const hasNamespace = family === 'java' || family === 'csharp' || family === 'php';
      const isSampled = index % stride === 0;
      const text = family && (isSampled || hasNamespace) ? read(path) : undefined;
      if (!family || text === undefined) continue;
      const namespace = hasNamespace && NAMESPACE.exec(text)?.[1];
      if (namespace) namespaces.set(path, namespace);
      const head = isSampled ? headOf(text) : [];
      for (const { name, lineStart, lineEnd } of (head.length > 0 &&
        (await parseSource(path, `${head.join('\n')}\n`, importsIn))) ||
        []) {
        const statement = head.slice(lineStart - 1, lineEnd).join('\n');
        // In Rust an indented `use` is mostly in a test module, where `super` is the file itself.
        if (family === 'rust' && /^\s/.test(statement)) continue;
        const ref = { path, start_line: lineStart, end_line: lineEnd };
        imports.push({ part, family, name, ref, length: statement.replaceAll('\r', '').length });
      }
    }
  }
  return { imports, namespaces };
}

function strongest(dependencies: Dependency[], parts: Part[]): Dependency[] {
  if (dependencies.length <= READABLE_EDGES) return dependencies;
  const ranked = dependencies.toSorted((a, b) => b.importers.size - a.importers.size);
  const each = Math.max(3, Math.floor(READABLE_EDGES / parts.length));
  return parts.flatMap((part) => ranked.filter(({ source }) => source === part).slice(0, each));
}

/** Which parts import which. */
export async function findDependencies(
  parts: Part[],
  manifests: Map<string, Manifest>,
  read: (path: string) => string | undefined,
): Promise<Dependency[]> {
  const { imports, namespaces } = await readImports(parts, read);
  const owners = new Map(parts.flatMap((part) => part.files.map(({ path }) => [path, part])));
  const targets = new ImportTargets([...owners.keys()], manifests, namespaces);
  // Go imports folders, and a package's name stands for its folder.
  const folders = new Set([...owners.keys()].flatMap(foldersAbove));
  const partAt = (folder: string): Part | undefined =>
    parts.find(({ path, base }) => path === folder || base === folder);
  const ownerOf = (path: string): Part | undefined =>
    owners.get(path) ?? (folders.has(path) ? [path, ...foldersAbove(path)].map(partAt).find(Boolean) : undefined);

  const found = new Map<string, Dependency>();
  // The shortest import is the one least likely to be edited, and so to make its edge stale.
  for (const { part: source, family, name, ref } of imports.sort((a, b) => a.length - b.length)) {
    const path = targets.find(family, ref.path, name);
    const target = path === undefined ? undefined : ownerOf(path);
    if (!target || target === source) continue;
    const key = `${source.path}\0${target.path}`;
    const dependency = found.get(key) ?? { source, target, ref, importers: new Set<string>() };
    found.set(key, dependency);
    dependency.importers.add(ref.path);
  }
  return strongest([...found.values()], parts);
}
