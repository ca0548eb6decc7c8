// A network namespace does not hide sockets that have a path, and a read-only mount does not stop a connection to one.
import {
  AF_INET,
  AF_INET6,
  AF_NETLINK,
  AF_UNIX,
  ALLOW,
  AND,
  argument,
  compileFilter,
  ENOSYS,
  EPERM,
  IF_EQUAL,
  type Instruction,
  LOAD,
  RETURN,
  when,
} from '../seccomp.js';

const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];

const allowOnly = (values: number[]): Instruction[] => [
  ...values.flatMap((value) => when(IF_EQUAL, value, [[RETURN, ALLOW]])),
  [RETURN, EPERM],
];

/** A datagram socket could send to any address without connecting. */
const CONNECTED_ONLY: Instruction[] = [
  [LOAD, argument(1)],
  [AND, SOCK_TYPE_MASK],
  ...allowOnly([SOCK_STREAM, SOCK_SEQPACKET]),
];

/** Allows Unix sockets only to a command whose connections a supervisor decides. Pairs serve as pipes to children. */
export function socketFilter(isSupervised: boolean): Buffer {
  const socket: Instruction[] = [
    [LOAD, argument(0)],
    ...(isSupervised ? when(IF_EQUAL, AF_UNIX, CONNECTED_ONLY) : []),
    ...allowOnly([AF_INET, AF_INET6, AF_NETLINK]),
  ];
  return compileFilter({ socket, socketpair: CONNECTED_ONLY }, ENOSYS);
}
