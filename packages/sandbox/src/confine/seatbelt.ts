import { planCaches } from './caches.js';
import { type Confinement, type ConfinementRequest, launcher, wrapping } from './confinement.js';
import { isHidden, readRules } from './read-rules.js';
import { scratch } from './scratch.js';
import { standInFor } from './stand-ins.js';
import { foldersToPin, nestedClones, writeRules } from './write-rules.js';

const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

const each = (filter: string, prefix: string, names: string): string =>
  names
    .split(' ')
    .map((name) => `(${filter} "${prefix}${name}")`)
    .join(' ');
const services = (names: string): string => `(allow mach-lookup ${each('global-name', 'com.apple.', names)})`;

const BASE = [
  '(version 1)',
  '(deny default)',
  '(allow file-read* process-exec process-fork pseudo-tty ipc-posix-sem ipc-posix-shm user-preference-read)',
  '(allow signal process-info* (target same-sandbox))',
  '(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/tty") (literal "/dev/ptmx") (subpath "/dev/fd"))',
  '(allow file-write-data file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
  '(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))',
  // Facts about the machine. Not kern.procargs2, which holds the environment of any process of the user's.
  `(allow sysctl-read ${each('sysctl-name-prefix', '', 'hw. machdep.cpu. kern.os kern.max kern.proc.pid. kern.proc.pgrp. sysctl. net.routetable')})`,
  `(allow sysctl-read ${each('sysctl-name', 'kern.', 'argmax boottime hostname ngroups secure_kernel usrstack64 version')} (sysctl-name "vm.loadavg"))`,
  // Java asks for the processor's kind with a call that counts as a write, and listens for the machine's sleep.
  '(allow sysctl-write (sysctl-name "kern.grade_cputype"))',
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  services('PowerManagement.control'),
  // Users and groups, their temporary folders, and their preferences.
  services(
    'system.opendirectoryd.libinfo system.opendirectoryd.membership bsd.dirhelper cfprefsd.daemon cfprefsd.agent',
  ),
  '(allow mach-lookup (local-name "com.apple.cfprefsd.agent"))',
  '(allow system-socket (socket-domain AF_UNIX))',
];

/** Name resolution and certificate checks are done by system services. No other Unix socket is opened by this. */
const NETWORK = [
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  '(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))',
  services(
    'SecurityServer trustd.agent ocspd networkd SystemConfiguration.configd SystemConfiguration.DNSConfiguration',
  ),
];

/** Apple's mktemp ignores TMPDIR, and makes a name that ends in eight or more random characters in the user's folder. */
const MKTEMP = `(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/T/[^/.]+[.]${'[A-Za-z0-9]'.repeat(8)}+(/|$)"))`;

export async function confineWithSeatbelt(request: ConfinementRequest): Promise<Confinement> {
  const { policy, workspace } = request;
  const rules = writeRules(policy, workspace, request.protectedPaths);
  const reads = readRules([workspace, ...rules.added], request);
  const caches = await planCaches(request, rules.writable, async () => false);
  // Nothing can be mounted over /tmp here, so the private folder is offered through TMPDIR alone.
  const hasTemporary = policy.type === 'workspaceWrite' && !(policy.excludeSlashTmp && policy.excludeTmpdirEnvVar);
  const temporary = hasTemporary ? [scratch().temporary] : [];
  const env = { ...request.env, ...caches.env };
  if (temporary[0]) env.TMPDIR = temporary[0];
  const npmrc = reads.hidden.find((path) => path.endsWith('/.npmrc'));
  if (npmrc) env.npm_config_userconfig ??= standInFor(npmrc);

  // Paths travel as parameters, so that no name can be read as part of the profile.
  const parameters: string[] = [];
  const parameter = (path: string): string =>
    `(param "PATH_${parameters.push(`-DPATH_${parameters.length}=${path}`) - 1}")`;
  const rule =
    (action: string, filter = 'subpath') =>
    (path: string) => ({ path, text: `(${action} (${filter} ${parameter(path)}))` });
  // Of the rules that match, the last one decides, so deeper paths come later.
  const inOrder = (...lists: { path: string; text: string }[][]): string[] =>
    lists
      .flat()
      .sort((a, b) => a.path.length - b.path.length)
      .map(({ text }) => text);

  const nested = nestedClones(rules);
  const readOnly = [...new Set([...rules.readOnly, ...nested, ...reads.hidden])];
  const writable = [...rules.writable.filter((root) => !isHidden(reads, root)), ...temporary, ...caches.folders];
  const pinned = [...writable, ...rules.reserved, ...foldersToPin({ writable, readOnly })];
  const profile = [
    ...BASE,
    ...(policy.networkAccess ? NETWORK : []),
    ...(hasTemporary ? [MKTEMP] : []),
    // Only confined commands make sockets in the private folder.
    ...temporary.map((path) => `(allow network-bind network-inbound network-outbound (subpath ${parameter(path)}))`),
    // Names and sizes stay visible, since tools look at each folder on the way to a readable one.
    ...inOrder(
      reads.hidden.map(rule('deny file-read-data')),
      [...reads.shown, ...caches.folders].map(rule('allow file-read-data')),
    ),
    ...inOrder(writable.map(rule('allow file-write*')), readOnly.map(rule('deny file-write*'))),
    ...inOrder(pinned.map(rule('deny file-write-unlink', 'literal'))),
  ];
  const outside = wrapping(env, rules.writable);
  const sandbox = [SANDBOX_EXEC, '-p', profile.join('\n'), ...parameters, '--'];
  return {
    argv: [...launcher('exec "$0" "$@"', outside.folders), ...sandbox, ...outside.restore, ...request.argv],
    env: outside.env,
  };
}
