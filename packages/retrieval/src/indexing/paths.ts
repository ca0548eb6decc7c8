import { splitWords, stemsIn, termsIn, IDENTIFIER } from '../text/words.js';
import type { Field } from './fields.js';

export const ROLES = ['source', 'test', 'example', 'prose', 'history', 'data', 'generated'] as const;
export type Role = (typeof ROLES)[number];

/** The first rule that fits a path gives its role. */
const ROLE_RULES: [Role, RegExp][] = [
  ['generated', /(^|\/)(node_modules|_?vendor|vendored|third[_-]?party|dist|__generated__|generated|Pods)\//],
  [
    'generated',
    /[.-]min\.\w+$|\.(lock|lockb|map|snap|sum|svg|pbxproj)$|-lock\.(json|ya?ml)$|(\.pb|_pb2|\.g|[._]gen|[._]generated)\.\w+$/,
  ],
  [
    'history',
    /(^|\/)(change(log|s)|history|news|releases?([_-]?notes)?|authors|contributors|licen[cs]e|copying|notice)([.-][\d.]*(md|rst|txt|rdoc))?$/i,
  ],
  ['test', /(^|\/)(tests?|specs?|__tests__|__mocks__|test[_-]?data|fixtures?|e2e|[\w-]+[_.-]tests?)\/|^testing\//i],
  [
    'test',
    /(^|\/)(test[_-][^/]*|tests?\.\w+|conftest\.py)$|[._-](tests?|spec|unittest)\.\w+$|[a-z\d](Tests?\.\w+|Spec\.(scala|groovy|hs))$/,
  ],
  [
    'prose',
    /\.(md|mdx|markdown|rst|adoc|rdoc|tex|pod|org|po)$|(?<!CMakeLists)\.txt$|(^|\/)(readme[^/]*$|(docs?|documentation|www|website)\/)/i,
  ],
  ['example', /(?<!\/(com|org))(^|\/)(examples?|samples?|demos?|tutorials?|bench|benches|benchmarks?)\//i],
  ['data', /\.(json[cl5]?|ya?ml|toml|xml|csv|tsv|ini|cfg|plist|properties|html?|log)$|(^|\/)\.[^/]+(\/|$)/i],
];

const GENERATED_NOTICE =
  /@generated|\b(code|file|was|auto-?|automatically) ?generated\b[^]{0,120}\bdo not (edit|modify)/i;
const MINIFIED_LINE_LENGTH = 400;

/** Judged by its start, which leaves room for a licence of a few lines. */
function isMinified(text: string): boolean {
  const head = text.slice(0, 20 * MINIFIED_LINE_LENGTH);
  return head.length / head.split('\n', 21).length > MINIFIED_LINE_LENGTH;
}

export function roleOf(path: string, text: string): Role {
  if (GENERATED_NOTICE.test(text.slice(0, 600))) return 'generated';
  const role = ROLE_RULES.find(([, rule]) => rule.test(path))?.[0] ?? 'source';
  // Prose may have a paragraph to a line.
  return role !== 'prose' && text.length > 2000 && isMinified(text) ? 'generated' : role;
}

/** Whether lines that look like definitions are to be believed. */
export const holdsCode = (role: Role): boolean => role === 'source' || role === 'test' || role === 'example';

/** Data and generated files are large, and say little that words do not find. */
export const isWorthEmbedding = (role: Role): boolean => holdsCode(role) || role === 'prose';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** One spelling for a name, however its letter case and accents were typed or stored. */
export const foldPath = (path: string): string => path.normalize('NFC').toLowerCase();

/** Whether a path is one of these, or in one of them. */
export const isUnder = (path: string, prefixes: string[]): boolean =>
  prefixes.some((prefix) => path.startsWith(prefix) && (path[prefix.length] ?? '/') === '/');

const withoutExtension = (name: string): string => name.replace(/(?<=.)\.[^.]*$/, '');

/** What a file is known as. `routing/mod.rs` and `routing/index.ts` are both "routing". */
function moduleName(path: string): string {
  const [name = '', folder] = path.split('/').reverse();
  const bare = withoutExtension(name);
  return folder !== undefined && /^(index|mod|init|__init__)$/.test(bare) ? folder : bare;
}

/** What a path in a stack trace or an import is looked up by. */
const titleOf = (name: string): string => foldPath(name).replace(/(?<=.)\..*/, '');

export const nameStems = (path: string): string[] => [...new Set(stemsIn(moduleName(path)))];

const MIN_NAME_PART = 3;

function nameParts(word: string): string[] {
  const parts: string[] = [];
  for (let length = MIN_NAME_PART; length < Math.min(word.length, 24); length++) {
    parts.push(word.slice(0, length), word.slice(-length));
  }
  return parts;
}

export function pathTerms(path: string): [Field, string[]][] {
  const name = moduleName(path);
  return [
    ['name', termsIn(name.replace(/[-.]/g, '_'))],
    ['namePart', (name.match(IDENTIFIER) ?? []).flatMap(splitWords).flatMap(nameParts)],
    ['folder', termsIn(path.slice(0, path.lastIndexOf('/') + 1))],
    ['title', [titleOf(baseName(path)), titleOf(name)]],
  ];
}
