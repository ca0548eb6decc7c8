// We mount these ourselves: bubblewrap can only since 0.11, and its overlays flush the whole disk when a command ends.
import { randomUUID } from 'node:crypto';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { chmod, rm } from 'node:fs/promises';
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
  const remove = async (): Promise<void> => {
    // The kernel leaves these without any permission.
    for (const made of ['work', 'work/incompat', 'work/incompat/volatile']) {
      await Promise.allSettled(layers.map((_, n) => chmod(join(folder, `work${n}`, made), 0o700)));
    }
    await rm(folder, { recursive: true, force: true }).then(forget, () => {});
  };
  return {
    argv: ['unshare', '--mount', '--propagation', 'unchanged', '/bin/sh', '-c', MOUNT, folder],
    links: layers.map((_, n) => join(folder, `users${n}`)),
    release: () => void remove(),
  };
}
