// A network namespace does not hide sockets that have a path, and a read-only mount does not stop a connection to one.
// So, without network access, a seccomp filter lets a command open only the kinds of socket that the namespace confines.

const ABIS: Partial<Record<string, { audit: number; socket: number; socketpair: number }>> = {
  x64: { audit: 0xc000003e, socket: 41, socketpair: 53 },
  arm64: { audit: 0xc00000b7, socket: 198, socketpair: 199 },
};
const IO_URING_SETUP = 425;
const X32_CALLS = 0x40000000;
const [AF_INET, AF_INET6, AF_NETLINK] = [2, 10, 16];
const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];

// Classic BPF, over the kernel's `struct seccomp_data`.
const [LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x06];
const [CALL, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];
const [ALLOW, EPERM, ENOSYS] = [0x7fff0000, 0x50001, 0x50026];

type Instruction = [code: number, value: number, skipIfTrue?: number, skipIfFalse?: number];

const when = (test: number, value: number, body: Instruction[]): Instruction[] => [
  [test, value, 0, body.length],
  ...body,
];
const allowOnly = (values: number[]): Instruction[] => [
  ...values.flatMap((value) => when(IF_EQUAL, value, [[RETURN, ALLOW]])),
  [RETURN, EPERM],
];

/** The compiled filter, or undefined for a processor whose system calls we do not know. */
export function socketFilter(architecture: string): Buffer | undefined {
  const abi = ABIS[architecture];
  if (!abi) return undefined;
  const program: Instruction[] = [
    [LOAD, ARCHITECTURE],
    ...when(IF_EQUAL, abi.audit, [
      [LOAD, CALL],
      ...when(IF_AT_LEAST, X32_CALLS, [[RETURN, ENOSYS]]),
      // io_uring can open sockets without a system call for each.
      ...when(IF_EQUAL, IO_URING_SETUP, [[RETURN, ENOSYS]]),
      ...when(IF_EQUAL, abi.socket, [[LOAD, FIRST_ARGUMENT], ...allowOnly([AF_INET, AF_INET6, AF_NETLINK])]),
      // Pairs serve as pipes to child processes, but a datagram pair could also send to any address.
      ...when(IF_EQUAL, abi.socketpair, [
        [LOAD, SECOND_ARGUMENT],
        [AND, SOCK_TYPE_MASK],
        ...allowOnly([SOCK_STREAM, SOCK_SEQPACKET]),
      ]),
      [RETURN, ALLOW],
    ]),
    [RETURN, ENOSYS],
  ];

  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, value, skipIfTrue = 0, skipIfFalse = 0], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([skipIfTrue, skipIfFalse], index * 8 + 2);
    bytes.writeUInt32LE(value, index * 8 + 4);
  });
  return bytes;
}
