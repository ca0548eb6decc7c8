import { type Fragment, oneLine, tagged } from '../fragment.js';

export function environmentFragment({
  cwd,
  shell,
  date,
  timezone,
}: {
  cwd: string;
  shell: string;
  date: string;
  timezone: string;
}): Fragment {
  const lines = [`Working directory: ${cwd}`, `Shell: ${shell}`, `Date: ${date}`, `Time zone: ${timezone}`];
  return tagged('environment_context', 'user', lines.map(oneLine).join('\n'));
}
