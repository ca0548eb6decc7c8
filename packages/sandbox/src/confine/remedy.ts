import { readFileSync } from 'node:fs';
import { shellWord } from '@epiphany/protocol';
import { attempt, realPath } from '@epiphany/workspace';

/** AppArmor lets the namespace be made, and then denies the first thing that needs a privilege in it. */
const APPARMOR_SYMPTOM = /setting up [ug]id map: Permission denied|loopback: Failed RTM_NEW/;

const setting = (name: string): string | undefined =>
  attempt(() => readFileSync(`/proc/sys/${name.replace('.', '/')}`, 'utf8').trim());

/** Why bubblewrap failed, and how to mend it. */
export function remedyFor(complaint: string, program: string): string {
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1' || APPARMOR_SYMPTOM.test(complaint)) {
    const profile = `abi <abi/4.0>, profile epiphany-bwrap "${realPath(program)}" flags=(unconfined) { userns, }`;
    const file = '/etc/apparmor.d/epiphany-bwrap';
    const fix = `echo ${shellWord(profile)} | sudo tee ${file} && sudo apparmor_parser -r ${file}`;
    return `AppArmor denies it user namespaces, as on Ubuntu from 24.04. To allow them for bwrap alone, run \`${fix}\` and start again.`;
  }
  const needed = 'It needs unprivileged user namespaces to be allowed';
  const off = Object.entries({ 'kernel.unprivileged_userns_clone': 1, 'user.max_user_namespaces': 15000 }).find(
    ([name]) => setting(name) === '0',
  );
  return off ? `${needed}: run \`sudo sysctl -w ${off.join('=')}\` and start again.` : `${needed}.`;
}
