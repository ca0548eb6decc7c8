const SIGNS = [
  /read-only file system|operation not permitted|permission denied|device or resource busy/i,
  /network is (unreachable|down)|could(n't| not) resolve|name resolution|name or service not known|failed to lookup address/i,
  /no such host|(failed to|couldn't|could not|cannot) connect|connection refused|unknownhostexception/i,
  /network (was|connectivity is) disabled|offline mode|--offline was specified/i,
  /\b(EROFS|EPERM|EACCES|EBUSY|ENETUNREACH|ENOTFOUND|EAI_AGAIN|ECONNREFUSED)\b/,
];

/** Whether a confined command probably failed because it was confined. A guess from its output, good for asking. */
export function looksBlocked(exitCode: number, output: string): boolean {
  return exitCode !== 0 && SIGNS.some((sign) => sign.test(output));
}
