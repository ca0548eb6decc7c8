import { secretsIn } from './secrets/variables.js';

/** Codex's `shell_environment_policy`, and `allow`. A pattern may have `*` and `?`, and ignores case. */
export interface EnvironmentPolicy {
  inherit?: 'all' | 'core' | 'none';
  /** True lets secrets into the sandbox. False also withholds every name with KEY, SECRET or TOKEN in it. */
  ignoreDefaultExcludes?: boolean;
  exclude?: string[];
  set?: Record<string, string>;
  includeOnly?: string[];
  /** Secrets that confined commands get after all. */
  allow?: string[];
}

export interface EnvironmentRules {
  /** Variables that no command gets, confined or not. */
  hiddenEnv?: string[];
  /** Variables that a confined command does not get, besides those named or shaped like a secret. */
  secretEnv?: string[];
  environment?: EnvironmentPolicy;
}

const CORE = ['PATH', 'SHELL', 'TMPDIR', 'TEMP', 'TMP', 'HOME', 'LANG', 'LC_ALL', 'LC_CTYPE', 'LOGNAME', 'USER'];
const CODEX_EXCLUDES = ['*KEY*', '*SECRET*', '*TOKEN*'];

function matcher(patterns: readonly string[] = []): (name: string) => boolean {
  const sources = patterns.map((pattern) =>
    pattern.replace(/\*+|\W/g, (sign) => (sign.startsWith('*') ? '.*' : sign === '?' ? '.' : `\\${sign}`)),
  );
  const expression = new RegExp(`^(${sources.join('|')})$`, 'is');
  return (name) => sources.length > 0 && expression.test(name);
}

/** What a command gets of `parent`, and the names of the secrets that it lacks only because it is confined. */
export function commandEnvironment(
  parent: Readonly<Record<string, string | undefined>>,
  { hiddenEnv = [], secretEnv = [], environment = {} }: EnvironmentRules,
  confined: boolean,
): { env: Record<string, string>; withheld: string[] } {
  const { inherit = 'all', ignoreDefaultExcludes, exclude = [], set = {}, includeOnly = [], allow } = environment;
  const isInherited = matcher({ all: ['*'], core: CORE, none: [] }[inherit]);
  const isExcluded = matcher([
    'EPIPHANY_*TOKEN',
    ...exclude,
    ...(ignoreDefaultExcludes === false ? CODEX_EXCLUDES : []),
  ]);
  const isIncluded = matcher(includeOnly.length > 0 ? includeOnly : ['*']);
  const isAllowed = matcher(!confined || ignoreDefaultExcludes ? ['*'] : allow);

  const env: Record<string, string> = {};
  const withheld: string[] = [];
  for (const [name, value] of Object.entries(parent)) {
    if (value === undefined || Object.hasOwn(set, name) || hiddenEnv.includes(name)) continue;
    if (!isInherited(name) || isExcluded(name) || !isIncluded(name)) continue;
    if (isAllowed(name) || !(secretEnv.includes(name) || secretsIn(name, value).length > 0)) {
      env[name] = value;
      continue;
    }
    withheld.push(name);
    // Git refuses to run if one of its counted settings is missing.
    if (/^GIT_CONFIG_(KEY|VALUE)_\d+$/.test(name)) env[name] = name.includes('KEY') ? 'withheld.key' : '';
  }
  for (const [name, value] of Object.entries(set)) if (isIncluded(name)) env[name] = value;
  return { env, withheld: withheld.sort() };
}
