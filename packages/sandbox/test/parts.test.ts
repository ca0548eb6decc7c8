import { makeFolder } from '@epiphany/test-kit';
import { expect, it } from 'vitest';
import { readParts, startCommand } from '../src/index.js';

const CHECK = 'exit_code=${1:-3}; seq 30000 || exit 99; exit $exit_code';
const files = { 'check.sh': CHECK, 'app/check.sh': CHECK };

async function run(command, measure) {
  const cwd = makeFolder(files);
  const { parts } = await readParts(command, cwd);
  const index = parts.findLastIndex(({ words, isPlain }) => isPlain && words[1] === 'check.sh');
  const measured = measure && index >= 0 ? [index] : [];
  const process = await startCommand({ command, cwd, workspace: cwd, policy: { type: 'dangerFullAccess' }, measured });
  return { exitCode: await process.exited, output: process.takeOutput(1e6), own: process.exitCodeOf(index) };
}

it.each([
  ['sh check.sh | tail -1', 3],
  ['sh check.sh 0 2>&1 | grep -c nothing', 0],
  ['sh check.sh 0 | head -1', 0],
  ['cd app && timeout 60 sh check.sh 2>&1 | tail -2; ls', 3],
  ['sh check.sh >/dev/null || echo "status $?"', 3],
  ['set -e; sh check.sh >/dev/null; echo later', 3],
  ['code=kept; echo 笔记; (cd app; sh check.sh \\\n 4 >/dev/null); echo $code', 4],
  [`bash -c 'cd app && sh check.sh 5 | tail -1'`, 5],
  ['false && sh check.sh', undefined],
  ['cd missing 2>/dev/null; sh check.sh >/dev/null', undefined],
  ['echo 1 | sh check.sh >/dev/null', undefined],
  ['sh check.sh >/dev/null 0', undefined],
  ['sh() { return 0; }; sh check.sh', undefined],
])('%j runs as it would, and the check in it has the exit code %s', async (command, own) => {
  expect(await run(command, true)).toEqual({ ...(await run(command, false)), own });
});

it('names a part by its words and its environment, without wrappers', async () => {
  const { parts } = await readParts(
    'export A=1; cd app && time nice -n 5 NO_COLOR=1 B=2 npm "test" -- --x=1 a*',
    '/top',
  );
  expect(parts.at(-1)).toMatchObject({ folder: '/top/app', text: 'export A=1 && B=2 npm test -- --x=1 a*' });
});

it.each([
  ['grep -rn x src/*.js 2>/dev/null | head', true],
  ['cd a && cat $HOME/b', true],
  ['cat a > b', false],
  ['cat a | tee b', false],
  ['cat $(rm a)', false],
  ['for f in *; do rm $f; done', false],
  ['node x.js', false],
])('%j seems only to read: %s', async (command, expected) => {
  expect((await readParts(command, '/top')).seemsToOnlyRead).toBe(expected);
});
