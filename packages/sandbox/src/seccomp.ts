// Classic BPF, over the kernel's `struct seccomp_data`.
export const [LOAD, AND, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x45, 0x06];
export const [ALLOW, NOTIFY, EPERM, ENOSYS] = [0x7fff0000, 0x7fc00000, 0x50001, 0x50026];
export const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];
export const argument = (index: number): number => 16 + 8 * index;
const [CALL, ARCHITECTURE] = [0, 4];
const X32_CALLS = 0x40000000;

const SHARED = { io_uring_setup: 425, pidfd_open: 434, openat2: 437, pidfd_getfd: 438, fchmodat2: 452 };
// biome-ignore format: a table
const X64 = {
  ...SHARED, open: 2, socket: 41, connect: 42, bind: 49, socketpair: 53, truncate: 76, rename: 82, mkdir: 83, rmdir: 84,
  creat: 85, link: 86, unlink: 87, symlink: 88, chmod: 90, fchmod: 91, mknod: 133, openat: 257, mkdirat: 258,
  mknodat: 259, unlinkat: 263, renameat: 264, linkat: 265, symlinkat: 266, fchmodat: 268, renameat2: 316, seccomp: 317,
};
// biome-ignore format: a table
const ARM64 = {
  ...SHARED, mknodat: 33, mkdirat: 34, unlinkat: 35, symlinkat: 36, linkat: 37, renameat: 38, truncate: 45, fchmod: 52,
  fchmodat: 53, openat: 56, socket: 198, socketpair: 199, bind: 200, connect: 203, renameat2: 276, seccomp: 277,
};
const ABIS: Partial<Record<string, { audit: number; calls: Partial<Record<string, number>> }>> = {
  x64: { audit: 0xc000003e, calls: X64 },
  arm64: { audit: 0xc00000b7, calls: ARM64 },
};

/** The numbers of this processor's system calls. Newer processors lack the older calls. */
export const CALLS = ABIS[process.arch]?.calls ?? {};

export type Instruction = [code: number, value: number, skipIfTrue?: number, skipIfFalse?: number];

export const when = (test: number, value: number, body: Instruction[]): Instruction[] => [
  [test, value, 0, body.length],
  ...body,
];

/** A filter with a rule for each named call, which must return. Other calls are allowed; other ABIs get `foreign`. */
export function compileFilter(rules: Record<string, Instruction[]>, foreign: number): Buffer {
  const abi = ABIS[process.arch];
  if (!abi) throw new Error(`there is no system call filter for ${process.arch} processors`);
  const program: Instruction[] = [
    [LOAD, ARCHITECTURE],
    ...when(IF_EQUAL, abi.audit, [
      [LOAD, CALL],
      ...when(IF_AT_LEAST, X32_CALLS, [[RETURN, foreign]]),
      // io_uring opens files and sockets without a system call for each. Programs do without it.
      ...Object.entries<Instruction[]>({ ...rules, io_uring_setup: [[RETURN, ENOSYS]] }).flatMap(([name, rule]) => {
        const call = abi.calls[name];
        return call === undefined ? [] : when(IF_EQUAL, call, rule);
      }),
      [RETURN, ALLOW],
    ]),
    [RETURN, foreign],
  ];

  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, value, skipIfTrue = 0, skipIfFalse = 0], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([skipIfTrue, skipIfFalse], index * 8 + 2);
    bytes.writeUInt32LE(value, index * 8 + 4);
  });
  return bytes;
}
