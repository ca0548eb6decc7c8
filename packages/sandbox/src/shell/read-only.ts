import { splitCommands } from './split.js';

type Rule = (args: string[]) => boolean;

/** No argument makes these write a file, run a program or use the network. */
const ALWAYS = new Set(
  `basename cat cd cmp comm cut df dirname du echo egrep expr false fgrep grep head id ls md5sum nl od paste pwd
  readlink realpath rev seq sha1sum sha256sum stat tac tail tr true uname wc which whoami`.split(/\s+/),
);

const isOption = (arg: string): boolean => arg.startsWith('-') && arg !== '-';

/** Refuses these short options, also in a cluster, and these long ones, also abbreviated. */
function without(short: string, long: string[]): Rule {
  const refused = (arg: string): boolean => {
    if (!arg.startsWith('--')) return short.split('').some((letter) => arg.includes(letter));
    const [name = ''] = arg.slice(2).split('=');
    return name !== '' && long.some((option) => option.startsWith(name));
  };
  return (args) => !args.filter(isOption).some(refused);
}

const only =
  (pattern: RegExp): Rule =>
  (args) =>
    args.every((arg) => pattern.test(arg));

const GIT_READERS = new Set(
  'blame cat-file diff grep log ls-files ls-tree merge-base rev-list rev-parse shortlog show status'.split(' '),
);
const gitOptions = without('O', [
  'output',
  'ext-diff',
  'textconv',
  'filters',
  'open-files-in-pager',
  'show-signature',
  'help',
]);

/** Options before the subcommand are refused: `-c` and `-C` can bring in settings that run programs. */
const git: Rule = (args) => {
  const [subcommand = '', ...rest] = args[0] === '--no-pager' ? args.slice(1) : args;
  if (subcommand === 'branch') return only(/^(-[arv]+|--(all|list|remotes|show-current|verbose))$/)(rest);
  if (subcommand === 'remote') return only(/^-v$/)(rest);
  if (subcommand === 'tag') return only(/^(-l|--list)$/)(rest);
  return GIT_READERS.has(subcommand) && gitOptions(rest);
};

const RULES = new Map<string, Rule>([
  ['date', only(/^(-u|\+.*)$/)],
  ['diff', without('l', ['paginate'])],
  ['find', (args) => !args.some((arg) => /^-(exec|ok|delete|fprint|fls)/.test(arg))],
  ['git', git],
  ['rg', without('z', ['pre', 'hostname-bin', 'search-zip'])],
  [
    'sed',
    ([flag, script = '', ...files]) =>
      flag === '-n' && /^(\d+|\$)(,(\d+|\$))?p(;(\d+|\$)(,(\d+|\$))?p)*$/.test(script) && !files.some(isOption),
  ],
  ['sort', without('oT', ['output', 'compress-program', 'temporary-directory'])],
  // A second file would be its output.
  ['uniq', (args) => only(/^-[cdiu]+$/)(args.slice(0, -1))],
]);

export const onlyReads = ([name = '', ...args]: string[]): boolean =>
  ALWAYS.has(name) || (RULES.get(name)?.(args) ?? false);

/** Whether a script is known only to read. False whenever in doubt. */
export async function isReadOnlyCommand(script: string): Promise<boolean> {
  const commands = await splitCommands(script);
  if (!commands?.length) return false;
  const names = commands.map(([name]) => name);
  // Another folder may hold another repository, whose settings git would obey.
  if (names.includes('cd') && names.includes('git')) return false;
  return commands.every(onlyReads);
}
