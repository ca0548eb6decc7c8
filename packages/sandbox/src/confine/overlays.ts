// We mount these ourselves: bubblewrap can only since 0.11, and its overlays flush the whole disk when a command ends.
import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, rmdirSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { atProcessEnd } from '../process/reaper.js';
import type { Layer } from './caches.js';

export interface Overlays {
  /** Mounts them, as root of a user namespace, and runs what follows it. */
  argv: string[];
  /** For each layer, a link to where it is mounted. If mounting fails, the links are gone, and no cache is bound. */
  links: string[];
  release: () => void;
}

const MOUNT = 'cd "$0" && { mount -n -a -T fstab 2> /dev/null || rm -f users*; } && exec "$@"';

/** The kernel leaves a few folders without any permission, which stop `rm`. */
function removeTree(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    (entry.isDirectory() ? removeTree : unlinkSync)(join(folder, entry.name));
  }
  rmdirSync(folder);
}

export function prepareOverlays(layers: [Layer, ...Layer[]]): Overlays {
  // A mount needs a work folder to itself, on the file system that it writes to.
  const folder = join(dirname(layers[0].own), `mounts-${randomUUID()}`);
  mkdirSync(folder);
  const forget = atProcessEnd('tidy', ['/bin/sh', '-c', 'chmod -R u+rwX "$0"; rm -rf "$0"', folder]);
  // Through links, no path has to be escaped in the options.
  const table = layers.map(({ users, own }, n) => {
    symlinkSync(users, join(folder, `users${n}`));
    symlinkSync(own, join(folder, `own${n}`));
    mkdirSync(join(folder, `work${n}`));
    return `cache${n} /proc/self/cwd/users${n} overlay lowerdir=users${n},upperdir=own${n},workdir=work${n},userxattr,volatile 0 0\n`;
  });
  writeFileSync(join(folder, 'fstab'), table.join(''));
  const release = (): void => {
    try {
      removeTree(folder);
      forget();
    } catch {
      // It is tried again when this process ends.
    }
  };
  return {
    argv: ['unshare', '--mount', '--propagation', 'unchanged', '/bin/sh', '-c', MOUNT, folder],
    links: layers.map((_, n) => join(folder, `users${n}`)),
    release,
  };
}
