import { readFileSync, statfsSync } from 'node:fs';

/** ext4, XFS, Btrfs, F2FS, ZFS, bcachefs, tmpfs and overlayfs. A share or a FUSE mount can change with no event. */
const LOCAL = new Set([0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0xca451a4e, 0x01021994, 0x794c7630]);
const MOUNT_POINT = 4;

export const isLocal = (path: string): boolean => LOCAL.has(statfsSync(path).type >>> 0);

/** What is mounted inside a folder: each mount's id, with its path from there. Mounting raises no event. */
export function mountsIn(root: string): [id: string, path: string][] {
  const table = readFileSync('/proc/self/mountinfo', 'utf8');
  // Only white space and backslashes are escaped there.
  if (!/[\s\\]/.test(root) && !table.includes(`${root}/`)) return [];
  return table.split('\n').flatMap((line): [string, string][] => {
    const fields = line.split(' ', MOUNT_POINT + 1);
    const point = fields[MOUNT_POINT]?.replace(/\\(\d{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8)));
    return point?.startsWith(`${root}/`) ? [[fields[0] ?? '', point.slice(root.length + 1)]] : [];
  });
}
