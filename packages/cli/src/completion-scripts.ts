import type { Command } from 'commander';

interface Word {
  word: string;
  help: string;
}

/** What may be typed within one command. */
interface Scope {
  /** Such as "epiphany map save". */
  path: string;
  subcommands: Word[];
  /** The values that its arguments can take, where they are fixed. */
  values: Word[];
  flags: (Word & { choices: string[] })[];
}

export function describeCommands(command: Command, parent?: Scope): Scope[] {
  const flags = command.options
    .filter(({ hidden }) => !hidden)
    .flatMap(({ short, long, description, argChoices = [] }) =>
      [long, short].flatMap((word) => (word ? [{ word, help: description, choices: argChoices }] : [])),
    );
  const scope: Scope = {
    path: parent ? `${parent.path} ${command.name()}` : command.name(),
    subcommands: command.commands.map((sub) => ({ word: sub.name(), help: sub.summary() || sub.description() })),
    values: command.registeredArguments.flatMap(({ argChoices = [], description }) =>
      argChoices.map((word) => ({ word, help: description })),
    ),
    flags: [...flags, ...(parent?.flags ?? [{ word: '--help', help: 'show the usage', choices: [] }])],
  };
  return [scope, ...command.commands.flatMap((sub) => describeCommands(sub, scope))];
}

const quote = (text: string) => `'${text.replaceAll("'", `'"'"'`)}'`;
const paths = (scopes: Scope[]) => scopes.slice(1).map(({ path }) => quote(path));

/** Each script finds the scope from the words so far, then offers by the previous word and the current one. */
function cases(scopes: Scope[], arm: (pattern: string, words: Word[]) => string): string {
  const choices = new Map(scopes.flatMap(({ flags }) => flags.map(({ word, choices }) => [word, choices] as const)));
  return [
    ...[...choices]
      .filter(([, values]) => values.length > 0)
      .map(([flag, values]) =>
        arm(
          `*:${flag}:*`,
          values.map((word) => ({ word, help: 'value' })),
        ),
      ),
    ...scopes.flatMap(({ path, subcommands, values, flags }) => [
      arm(`${path}:*:-*`, flags),
      ...(subcommands.length + values.length > 0 ? [arm(`${path}:*`, [...subcommands, ...values])] : []),
    ]),
  ].join('\n');
}

const shellPattern = (pattern: string) => pattern.replaceAll(' ', '\\ ');

const bash = (scopes: Scope[]) => `_epiphany() {
  local scope=epiphany word offered= current=\${COMP_WORDS[COMP_CWORD]}
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$scope $word" in ${paths(scopes).join('|')}) scope="$scope $word" ;; esac
  done
  case "$scope:\${COMP_WORDS[COMP_CWORD-1]}:$current" in
${cases(scopes, (pattern, words) => `    ${shellPattern(pattern)}) offered=${quote(words.map(({ word }) => word).join(' '))} ;;`)}
  esac
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _epiphany epiphany epi`;

const zsh = (scopes: Scope[]) => `_epiphany() {
  local scope=epiphany word
  local -a offered
  for word in "\${(@)words[2,CURRENT-1]}"; do
    case "$scope $word" in ${paths(scopes).join('|')}) scope="$scope $word" ;; esac
  done
  case "$scope:\${words[CURRENT-1]}:\${words[CURRENT]}" in
${cases(scopes, (pattern, words) => `    ${shellPattern(pattern)}) offered=(${words.map(({ word, help }) => quote(`${word}:${help}`)).join(' ')}) ;;`)}
  esac
  _describe epiphany offered || _files
}
compdef _epiphany epiphany epi`;

const fish = (scopes: Scope[]) => `function __epiphany_offered
  set -l scope epiphany
  set -l words (commandline -opc)
  set -l current (commandline -ct)
  for word in $words[2..]
    contains -- "$scope $word" ${paths(scopes).join(' ')}; and set scope "$scope $word"
  end
  switch "$scope:$words[-1]:$current"
${cases(scopes, (pattern, words) => `    case ${quote(pattern)}\n      printf '%s\\t%s\\n' ${words.flatMap(({ word, help }) => [word, help].map(quote)).join(' ')}`)}
    case '*'
      __fish_complete_path "$current"
  end
end
complete -c epiphany -f -a '(__epiphany_offered)'
complete -c epi -w epiphany`;

export const completionScripts = { bash, zsh, fish };
