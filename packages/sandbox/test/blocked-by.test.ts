import { expect, it } from 'vitest';
import { blockedBy } from '../src/index.js';

const policy = { type: 'readOnly', networkAccess: false };
const canRead = (path) => !path.includes('.ssh');

it.each([
  ["Error: EROFS: read-only file system, open '/usr/x'", 'does not allow a write'],
  ['Error: getaddrinfo EAI_AGAIN example.invalid', 'no network'],
  ['cat: /home/a/.ssh/id: Permission denied', 'hides a file'],
  ['dial unix /run/db.sock: connect: permission denied', 'a connection'],
])('takes %j for a block, but only in the sandbox', (line, cause) => {
  expect(blockedBy(policy, `one\n${line}\ntwo`, canRead)).toContain(cause);
  expect(blockedBy({ type: 'dangerFullAccess' }, line, canRead)).toBeUndefined();
});

it.each([
  'bash: ./test.sh: Permission denied',
  '  ✓ reports a read-only file system\n  1 failing',
  'Error: connect ECONNREFUSED 127.0.0.1:1',
  'error: Could not resolve "./missing.js"',
])('takes %j for a failure', (output) => {
  expect(blockedBy(policy, output, canRead)).toBeUndefined();
});
