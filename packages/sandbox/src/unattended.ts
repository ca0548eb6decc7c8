const set = (value: string, names: string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [name, value]));

const UNATTENDED = {
  ...set('cat', 'PAGER GIT_PAGER GH_PAGER MANPAGER SYSTEMD_PAGER PSQL_PAGER AWS_PAGER BAT_PAGER'),
  // It leaves the text as it is, so a prepared message is accepted and an empty one refused.
  ...set('true', 'EDITOR VISUAL GIT_EDITOR GH_EDITOR HGEDITOR SVN_EDITOR JJ_EDITOR KUBE_EDITOR'),
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  GH_PROMPT_DISABLED: '1',
  COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
  DEBIAN_FRONTEND: 'noninteractive',
  PIP_NO_INPUT: '1',
};

/** Nobody is there to close an editor, page through text or type a password. A command may still set its own. */
export function unattended(inherited: Record<string, string>): Record<string, string> {
  const env = { ...inherited };
  delete env.GIT_SEQUENCE_EDITOR;
  // Unlike the variable, this gives way to `git -c sequence.editor=...`.
  const GIT_CONFIG_PARAMETERS = `${env.GIT_CONFIG_PARAMETERS ?? ''} 'sequence.editor=true'`.trim();
  return { ...env, ...UNATTENDED, GIT_CONFIG_PARAMETERS };
}
