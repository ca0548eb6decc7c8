import { expect, it } from 'vitest';
import { blockedBy, missingProgram } from '../src/index.js';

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

const WRITE = "Error: EROFS: read-only file system, open '/usr/x'";

it.each([
  'E       assert 1 == 2',
  'AssertionError [ERR_ASSERTION]: 1 == 2',
  'TypeError: a is not a function',
  'src/a.ts(1,1): error TS2322: wrong',
  ' Tests  2 failed | 5 passed',
  '# fail 3',
  '\u001B[31m2 failed\u001B[0m, 5 passed in 1s',
  'FAILED a.py::b - OSError: Read-only file system\nFAILED a.py::c - ValueError\n=== 2 failed in 1s ===',
  'test result: FAILED. 1 passed; 2 failed; 0 ignored',
  '--- FAIL: TestA (0.00s)\n--- FAIL: TestB (0.00s)',
])('a block does not excuse %j', (line) => {
  expect(blockedBy(policy, `${WRITE}\n${line}`, canRead)).toBeUndefined();
});

it('a block accounts for the failure that it caused', () => {
  expect(blockedBy(policy, `${WRITE}\n1 failed, 5 passed`, canRead)).toContain('a write');
  const go = ['a', 'b'].map(
    (name) => `--- FAIL: Test${name}\n    ${name}_test.go:9: open /usr/x: read-only file system`,
  );
  expect(blockedBy(policy, go.join('\n'), canRead)).toContain('a write');
});

it('a program is missing only if the shell says so, and nothing else is wrong', () => {
  const line = 'sh: 1: vitest: not found';
  expect(missingProgram(127, line)).toBe(`a program is missing: ${line}`);
  const others = [
    missingProgram(1, line),
    missingProgram(127, 'user not found'),
    missingProgram(127, `${line}\n2 failing`),
  ];
  expect(others).toEqual([undefined, undefined, undefined]);
});
