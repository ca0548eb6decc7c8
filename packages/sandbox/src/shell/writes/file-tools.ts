import { basename, join } from 'node:path';
import picomatch from 'picomatch';
import { type Claim, claimsOf, type Invocation, type Rule, readArguments } from './claim.js';

// What the programs that exist to change files say that they write.

export const DELETES = { deep: true, changes: ['deleted'] } as const;
const EDITS = { changes: ['modified'] } as const;

const operands =
  (how: Omit<Claim, 'path'>, valued = ''): Rule =>
  ({ args }) =>
    claimsOf(readArguments(args, valued).operands, how);

const output =
  (...options: string[]): Rule =>
  ({ args }) =>
    claimsOf([readArguments(args, options.join(' ')).valueOf(...options)]);

/** Where each source of a copy, a link or a move ends up. */
function landings({ args, isFolder }: Invocation, valued: string): { source: string | undefined; path: string }[] {
  const { operands: all, has, valueOf } = readArguments(args, `-t --target-directory -S ${valued}`);
  const folder = valueOf('-t', '--target-directory');
  const target = folder ?? all.pop();
  if (!target) return [];
  const goesInside = folder || (!has('-T', '--no-target-directory') && (all.length > 1 || isFolder(target)));
  if (!goesInside) return all.map((source) => ({ source, path: target }));
  return all.flatMap((source) => (source ? { source, path: join(target, basename(source)) } : []));
}

const copy =
  (valued: string): Rule =>
  (invocation) =>
    landings(invocation, valued).map(({ source, path }) => ({
      path,
      deep: source !== undefined,
      copiedFrom: source,
      changes: ['added', 'modified'],
    }));

export const move: Rule = (invocation) =>
  landings(invocation, '').flatMap(({ source, path }) => [
    ...claimsOf([source], DELETES),
    // The script may first make the target, as a folder.
    ...claimsOf([path, source && join(path, basename(source))], { movedFrom: source }),
  ]);

/** `sed`, `perl` and `ruby`: the script is the first operand, unless an option gave it. */
const inPlace =
  (scriptOptions: string, valued = '', atOnce = false): Rule =>
  ({ args }) => {
    // The BSD `sed` takes an empty suffix as a word of its own.
    const words = args.filter((arg, at) => arg !== '' || args[at - 1] !== '-i');
    const { operands: all, has, valueOf } = readArguments(words, `${scriptOptions} ${valued}`);
    if (!has('-i', '--in-place')) return [];
    const files = all.slice(has(...scriptOptions.split(' ')) ? 0 : 1);
    const suffix = valueOf('-i', '--in-place');
    return [
      ...claimsOf(files, { ...EDITS, atOnce }),
      ...claimsOf(suffix ? files.map((file) => file && file + suffix) : []),
    ];
  };

const compressor =
  (suffix: string, expands: boolean): Rule =>
  ({ args }) => {
    const { operands: files, has, valueOf } = readArguments(args, '-S -T -o');
    if (has('-c', '--stdout', '-t', '--test', '-l', '--list')) return [];
    const results = files.map((file) =>
      expands || has('-d', '--decompress')
        ? file?.replace(/\.t[gx]z$/, '.tar.z').replace(/\.\w+$/, '')
        : file && file + suffix,
    );
    return [
      ...claimsOf(has('-k', '--keep') ? [] : files, { changes: ['deleted'] }),
      ...claimsOf([...results, valueOf('-o')]),
    ];
  };

const tar: Rule = ({ args: [first, ...rest] }) => {
  const { has, valueOf } = readArguments([first?.replace(/^(?!-)/, '-'), ...rest], '-f --file -C');
  return has('-c', '--create', '-r', '-u') ? claimsOf([valueOf('-f', '--file')]) : [];
};

/** The files of a unified diff that stands in the script itself. */
export const inlinePatch: Rule = ({ script }) =>
  claimsOf([...script.matchAll(/^(?:--- (?:a\/)?|\+\+\+ (?:b\/)?)([^\t\n]+)/gm)].map(([, path]) => path));

/** Tests that narrow a search in ways which only `find` itself can tell. */
const OPAQUE_TESTS =
  /^(!|-not|-o|-or|-i?(path|regex|wholename)|-(m|a|c)(time|min)|-newer.*|-size|-empty|-m(ax|in)depth|-prune)$/;

/** What `find` does to each file is claimed for all that its names match. `ruleOf` gives the rule of another program. */
export function find(invocation: Invocation, ruleOf: (program: string) => Rule | undefined): Claim[] {
  const { args } = invocation;
  const firstTest = args.findIndex((arg) => arg === undefined || /^[-(!]/.test(arg));
  const exec = args.findIndex((arg) => arg === '-exec');
  const tests = args.slice(firstTest, exec < 0 ? undefined : exec);
  if (firstTest < 0 || tests.some((arg) => arg === undefined || OPAQUE_TESTS.test(arg))) return [];
  const [program = '', ...words] = exec < 0 ? [] : args.slice(exec + 1).filter((arg) => arg !== ';' && arg !== '+');
  const each = args.includes('-delete')
    ? DELETES
    : ruleOf(program)?.({ ...invocation, args: words }).find(({ path }) => path === '{}');
  const at = tests.findIndex((arg) => arg === '-name' || arg === '-iname');
  const names =
    at < 0 ? undefined : picomatch.makeRe(tests[at + 1] || '*', { dot: true, nocase: tests[at] === '-iname' });
  return each
    ? claimsOf(firstTest > 0 ? args.slice(0, firstTest) : ['.'], { changes: each.changes, deep: true, names })
    : [];
}

const compiler = output('-o');

export const fileTools: Record<string, Rule> = {
  rm: operands(DELETES),
  rimraf: operands(DELETES),
  unlink: operands(DELETES),
  shred: operands({}, '-n -s'),
  mv: move,
  cp: copy(''),
  install: copy('-m -o -g'),
  ln: (invocation) => landings(invocation, '').map(({ path }) => ({ path })),
  tee: operands({}),
  sponge: operands({}),
  touch: operands({ changes: ['added'] }, '-d -r -t'),
  truncate: operands({}, '-s -r'),
  chmod: ({ args }) => claimsOf(args, { deep: true, changes: ['mode'] }),
  dos2unix: operands(EDITS),
  unix2dos: operands(EDITS),
  sed: inPlace('-e -f --expression --file', '-l', true),
  perl: inPlace('-e -E', '-M -I'),
  ruby: inPlace('-e', '-r'),
  dd: ({ args }) => claimsOf(args.map((arg) => /^of=(.+)/s.exec(arg ?? '')?.[1])),
  sort: output('-o', '--output'),
  curl: output('-o', '--output'),
  wget: output('-O', '--output-document'),
  ...Object.fromEntries(['cc', 'gcc', 'g++', 'c++', 'clang', 'clang++', 'rustc'].map((name) => [name, compiler])),
  gzip: compressor('.gz', false),
  gunzip: compressor('.gz', true),
  bzip2: compressor('.bz2', false),
  bunzip2: compressor('.bz2', true),
  xz: compressor('.xz', false),
  unxz: compressor('.xz', true),
  zstd: compressor('.zst', false),
  tar,
  zip: ({ args }) => claimsOf(readArguments(args).operands.slice(0, 1)),
  patch: (invocation) => [
    ...inlinePatch(invocation),
    ...claimsOf(readArguments(invocation.args, '-i -p -d').operands.slice(0, 1), EDITS),
  ],
};
