import { expect, test } from 'vitest';
import { parsePinning } from '../src/threads/rules.js';

test.each([
  ["Don't touch db/", { description: "Don't touch db/", check: '', protect: [], thread: false }],
  ['--thread Use tabs', { description: 'Use tabs', thread: true }],
  ['Use tabs --thread', { description: 'Use tabs', thread: true }],
  ['Tests pass --check npm test -- --run', { description: 'Tests pass', check: 'npm test -- --run' }],
  [
    '"Never use --check" --check "prettier --check ." --protect db "my docs"',
    { description: 'Never use --check', check: 'prettier --check .', protect: ['db', 'my docs'] },
  ],
  ['--protect=db Leave db/ alone', { description: 'Leave db/ alone', protect: ['db'] }],
  ['Formatted --check prettier --check .', { description: 'Formatted', check: 'prettier --check .' }],
])('/pin %s', (argument, pinning) => expect(parsePinning(argument)).toMatchObject(pinning));

test('an option of /pin with no value is refused', () => {
  expect(() => parsePinning('Tests pass --check')).toThrow('--check needs a command');
});
