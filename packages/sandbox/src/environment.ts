const LOOKS_LIKE_A_KEY =
  /(^|_)(API_?KEYS?|(API|O?AUTH|ACCESS|BEARER|HF)_TOKEN|SECRET_ACCESS_KEY)(_|$)|^EPIPHANY_.*TOKEN$/i;

/** A pager would wait for a key press that nobody makes. */
const UNATTENDED = { PAGER: 'cat', GIT_PAGER: 'cat' };

export function commandEnvironment(parent: NodeJS.ProcessEnv, hidden: string[]): Record<string, string> {
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries(parent)) {
    if (value !== undefined && !hidden.includes(name) && !LOOKS_LIKE_A_KEY.test(name)) env[name] = value;
  }
  return { ...env, ...UNATTENDED };
}
