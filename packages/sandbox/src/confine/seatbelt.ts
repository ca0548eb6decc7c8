import { type Confinement, type ConfinementRequest, launcher } from './confinement.js';
import { scratch } from './scratch.js';
import { foldersToPin, writeRules } from './write-rules.js';

const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

const BASE = [
  '(version 1)',
  '(deny default)',
  '(allow file-read* process-exec process-fork sysctl-read pseudo-tty ipc-posix-sem ipc-posix-shm user-preference-read)',
  '(allow signal process-info* (target same-sandbox))',
  '(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/tty") (literal "/dev/ptmx") (subpath "/dev/fd"))',
  '(allow file-write-data file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
  '(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))',
  '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
];

/** Name resolution and certificate checks are done by system services. */
const NETWORK = [
  '(allow network* system-socket)',
  ...[
    'SecurityServer',
    'trustd.agent',
    'networkd',
    'SystemConfiguration.configd',
    'SystemConfiguration.DNSConfiguration',
  ].map((service) => `(allow mach-lookup (global-name "com.apple.${service}"))`),
];

export function confineWithSeatbelt({ argv, policy, workspace, protectedPaths }: ConfinementRequest): Confinement {
  const rules = writeRules(policy, workspace, protectedPaths);
  // Nothing can be mounted over /tmp here, so the private folder is offered through TMPDIR alone.
  const hasTemporary = policy.type === 'workspaceWrite' && !(policy.excludeSlashTmp && policy.excludeTmpdirEnvVar);
  const env: Record<string, string> = hasTemporary ? { TMPDIR: scratch().temporary } : {};

  // Paths travel as parameters, so that no name can be read as part of the profile.
  const parameters: string[] = [];
  const rule = (action: string, filter: string) => (path: string) => {
    const name = `PATH_${parameters.length}`;
    parameters.push(`-D${name}=${path}`);
    return `(${action} (${filter} (param "${name}")))`;
  };
  // Of the rules that match, the last one decides.
  const profile = [
    ...BASE,
    ...(policy.networkAccess ? NETWORK : []),
    ...[...rules.writable, ...Object.values(env)].map(rule('allow file-write*', 'subpath')),
    ...rules.readOnly.map(rule('deny file-write*', 'subpath')),
    ...[...rules.writable, ...foldersToPin(rules)].map(rule('deny file-write-unlink', 'literal')),
  ];
  const options = ['-p', profile.join('\n'), ...parameters];
  return { argv: [...launcher('exec "$0" "$@"'), SANDBOX_EXEC, ...options, '--', ...argv], env };
}
