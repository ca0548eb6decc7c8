// What a confined command puts in a cache must never be run by an unconfined one, so it goes to a folder of its own.

import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { isInside } from '@epiphany/protocol';
import { realPath, selfAndParents, tryLstat } from '@epiphany/workspace';
import type { ConfinementRequest } from './confinement.js';
import { readSmallFile } from './git-folders.js';
import { scratch } from './scratch.js';

interface Cache {
  path: string;
  /** Leads the tool to a cache of its own, where the user's cannot be layered. */
  variable?: string;
  /** The user's is of more use read-only than an empty one is, so `variable` is only for when they have none. */
  isReadable?: boolean;
}

/** Reads fall through to the user's folder, and writes stay in `own`. */
export interface Layer {
  users: string;
  own: string;
}

export interface CachePlan {
  layers: Layer[];
  /** To be made writable where they lie. */
  folders: string[];
  env: Record<string, string>;
}

/** pnpm takes another store if it cannot link from its usual one, and then refuses what that one installed. */
function pnpmStore(workspace: string, usual: string): string | undefined {
  const root = selfAndParents(workspace).find((folder) => tryLstat(join(folder, 'pnpm-lock.yaml')));
  if (!root) return undefined;
  const installed = readSmallFile(join(root, 'node_modules/.modules.yaml'));
  return /^\s*"?storeDir"?: ["']?(\/.*store)\/v\d+["']?,?$/m.exec(installed)?.[1] ?? usual;
}

function cachesOf({ env, policy, workspace }: ConfinementRequest): { caches: Cache[]; store: string | undefined } {
  const home = env.HOME || homedir();
  const at = (variable: string, usual: string): Cache => {
    const path = env[variable];
    return { variable, path: path && isAbsolute(path) ? path : usual };
  };
  const general = at('XDG_CACHE_HOME', join(home, '.cache'));
  const goPath = env.GOPATH?.split(delimiter)[0] || join(home, 'go');
  const data = at('XDG_DATA_HOME', join(home, '.local/share')).path;
  const pnpmHome = at('PNPM_HOME', join(data, 'pnpm')).path;
  const store = pnpmStore(workspace, join(pnpmHome, 'store'));
  // Without the network, an empty cache of downloads would only stand in the way of one that a config file names.
  const downloads = ({ path, variable }: Cache): Cache =>
    policy.networkAccess ? { path, variable, isReadable: true } : { path };
  const others = ['.yarn/berry', '.bun/install/cache', '.m2/repository', '.gradle', '.nuget/packages'];
  const caches = [
    { ...general, isReadable: true },
    at('UV_CACHE_DIR', join(general.path, 'uv')),
    at('PIP_CACHE_DIR', join(general.path, 'pip')),
    at('GOCACHE', join(general.path, 'go-build')),
    at('npm_config_cache', env.NPM_CONFIG_CACHE ?? join(home, '.npm')),
    downloads(at('CARGO_HOME', join(home, '.cargo'))),
    downloads({ variable: 'GOPATH', path: join(goPath, 'pkg') }),
    ...[env.GOMODCACHE, pnpmHome, store, ...others.map((name) => join(home, name))].flatMap((path) =>
      path ? { path } : [],
    ),
  ];
  return { caches: caches.filter(({ path }) => isAbsolute(path)), store };
}

/** `writable` are the roots: a cache inside one needs nothing, and one that holds a root cannot be covered. */
export async function planCaches(
  request: ConfinementRequest,
  writable: string[],
  canLayer: (layer: Layer) => Promise<boolean>,
): Promise<CachePlan> {
  const plan: CachePlan = { layers: [], folders: [], env: {} };
  if (request.policy.type !== 'workspaceWrite') return plan;
  const { caches, store } = cachesOf(request);
  const top = realPath(request.cacheFolder ?? join(scratch().root, 'caches'));
  const make = (name: string): string => {
    mkdirSync(join(top, name), { recursive: true, mode: 0o700 });
    return join(top, name);
  };
  const isLayered = (path: string): boolean => plan.layers.some(({ users }) => isInside(users, path));

  for (const { path, variable, isReadable } of caches) {
    const users = realPath(path);
    if (isLayered(users) || writable.some((root) => isInside(root, users))) continue;
    const exists = tryLstat(users)?.isDirectory() === true;
    try {
      if (exists && process.platform === 'linux' && ![top, ...writable].some((root) => isInside(users, root))) {
        const digest = hash('sha256', users).slice(0, 8);
        const layer = { users, own: make(`${basename(users).replace(/^\./, '')}-${digest}`) };
        if (await canLayer(layer)) plan.layers.push(layer);
      }
      if (!variable || isLayered(users) || (exists && isReadable)) continue;
      plan.env[variable] = make(variable.toLowerCase());
      plan.folders.push(plan.env[variable]);
    } catch {
      // With nowhere to keep a cache, the command still runs.
    }
  }
  if (store && isLayered(realPath(store)))
    Object.assign(plan.env, { npm_config_store_dir: store, pnpm_config_store_dir: store });
  // A hard link cannot cross a mount, and uv would warn of it.
  plan.env.UV_LINK_MODE = request.env.UV_LINK_MODE ?? 'copy';
  return plan;
}
