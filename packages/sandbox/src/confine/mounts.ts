import { basename, dirname, join } from 'node:path';
import { isInside } from '@epiphany/protocol';
import { type CopyOrigin, realPath, selfAndParents, tryLstat } from '@epiphany/workspace';
import type { ConfinementRequest } from './confinement.js';
import { holdPath, isPlaceholder } from './placeholders.js';
import { entriesToShow } from './private-tmp.js';
import { isHidden, type ReadRules } from './read-rules.js';
import { scratch } from './scratch.js';
import { standInFor } from './stand-ins.js';
import { foldersToPin, nestedClones, type WriteRules } from './write-rules.js';

/** Bubblewrap's option, ending with the place of the mount. */
export type Mount = [option: string, ...paths: string[]];

const placeOf = (mount: Mount): string => mount.at(-1) ?? '';

/** Where each link beside a copy leads, and where it lies. */
const neighboursOf = ({ top, of, neighbours = [] }: CopyOrigin): [place: string, link: string][] =>
  neighbours.map((name) => [join(dirname(of), name), join(dirname(top), name)]);

function temporaryMounts(
  { policy, workspace, cwd, argv, copy }: ConfinementRequest,
  rules: WriteRules,
  caches: string[],
) {
  const own = scratch();
  const mounts: Mount[] = [];
  const env: Record<string, string> = {};
  if (policy.type !== 'workspaceWrite') return { mounts, env, isVisible: () => true };
  const privateTmp = !policy.excludeSlashTmp && !rules.writable.some((root) => isInside(root, '/tmp'));
  const { TMPDIR } = process.env;
  let shown: string[] = [];
  if (privateTmp) {
    const needed = [workspace, cwd, ...rules.writable, ...rules.readOnly, ...caches].filter(
      (path) => !isInside(own.root, path),
    );
    if (copy) needed.push(copy.of, ...copy.shared, ...neighboursOf(copy).map(([place]) => place));
    if (TMPDIR && policy.excludeTmpdirEnvVar) needed.push(TMPDIR);
    shown = entriesToShow(own, [...needed, ...needed.map((path) => realPath(path))], argv.join(' '));
    mounts.push(['--bind', own.temporary, '/tmp'], ...shown.map((path): Mount => ['--ro-bind-try', path, path]));
  }
  if (TMPDIR && !policy.excludeTmpdirEnvVar) {
    env.TMPDIR = privateTmp ? '/tmp' : own.temporary;
    if (!privateTmp) mounts.push(['--bind', own.temporary, own.temporary]);
  }
  const isVisible = (path: string): boolean =>
    !privateTmp || !isInside('/tmp', path) || shown.some((entry) => isInside(entry, path));
  return { mounts, env, isVisible };
}

/** A missing path needs a placeholder to be mounted on, and other programs take any `.git` for a repository's top. */
function pathsToGuard({ isSupervised }: ConfinementRequest, rules: WriteRules): string[] {
  const isMissing = (path: string): boolean =>
    rules.reserved.includes(path) && (!tryLstat(path) || isPlaceholder(path));
  if (isSupervised) return rules.readOnly.filter((path) => !isMissing(path));
  const wouldHideRepository = (path: string): boolean =>
    basename(path) === '.git' &&
    selfAndParents(dirname(dirname(path))).some((folder) => tryLstat(join(folder, '.git')));
  const nested = nestedClones(rules);
  return [...new Set([...rules.readOnly.filter((path) => !(isMissing(path) && wouldHideRepository(path))), ...nested])];
}

/** With the copy in its original's place, a path that was stored anywhere, as by an editable install, leads to the copy. */
function copyMounts({ copy }: ConfinementRequest): { mounts: Mount[]; isCovered: (path: string) => boolean } {
  if (!copy || isInside(copy.of, copy.top) || !tryLstat(copy.of)) return { mounts: [], isCovered: () => false };
  const { top, of, shared } = copy;
  const hasPlace = (path: string): boolean => tryLstat(top + path.slice(of.length))?.isDirectory() === true;
  const kept = shared.filter((path) => isInside(of, path) && hasPlace(path));
  return {
    mounts: [['--ro-bind', top, of], ...kept.map((path): Mount => ['--ro-bind-try', path, path])],
    isCovered: (path) => path !== of && isInside(of, path) && !kept.some((folder) => isInside(folder, path)),
  };
}

export function planMounts(request: ConfinementRequest, rules: WriteRules, reads: ReadRules, caches: Mount[]) {
  const temporary = temporaryMounts(request, rules, caches.map(placeOf));
  const isWritable = (path: string): boolean => rules.writable.some((root) => isInside(root, path));
  const held = pathsToGuard(request, rules).filter(isWritable).map(holdPath);
  const readOnly = held.map(({ path }) => path);
  const copy = copyMounts(request);
  const isVisible = (path: string): boolean => temporary.isVisible(path) && !copy.isCovered(path);
  const hidden = reads.hidden.filter((path) => isVisible(path) && !isHidden(reads, dirname(path)));
  const shown = reads.shown.filter((path) => isVisible(path) && isHidden(reads, dirname(path)));
  const pinned = foldersToPin({ writable: rules.writable, readOnly: [...readOnly, ...hidden] });
  const emptied = hidden.filter((path) => tryLstat(path)?.isDirectory());
  const bound = (option: string, paths: string[]): Mount[] =>
    paths.filter((path) => !isHidden(reads, path)).map((path) => [option, path, path]);

  const mounts: Mount[] = [
    ['--ro-bind', '/', '/'],
    ...temporary.mounts,
    ...caches.filter((mount) => !copy.isCovered(placeOf(mount))),
    ...bound('--ro-bind', shown),
    ...copy.mounts,
    // They lie in the home, which looks empty.
    ...(request.copy ? neighboursOf(request.copy) : []).flatMap(([place, link]): Mount[] =>
      isHidden(reads, dirname(link)) ? [['--symlink', place, link]] : [],
    ),
    ...bound('--bind', [...rules.writable, ...pinned]),
    ...bound('--ro-bind', readOnly),
    ...hidden.map(
      (path): Mount => (emptied.includes(path) ? ['--tmpfs', path] : ['--ro-bind', standInFor(path), path]),
    ),
    ['--dev', '/dev'],
    ['--proc', '/proc'],
  ];
  // A mount covers what was mounted below it, so parents go first. At one path, the later mount wins.
  mounts.sort((a, b) => placeOf(a).length - placeOf(b).length);
  mounts.push(...emptied.map((path): Mount => ['--remount-ro', path]));
  return { mounts, env: temporary.env, release: () => held.forEach(({ release }) => release?.()) };
}
