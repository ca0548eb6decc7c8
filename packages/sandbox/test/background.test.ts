import { makeFolder, requires } from '@epiphany/test-kit';
import { expect, it } from 'vitest';
import { endsInBackground, sandboxStatus } from '../src/index.js';
import { run } from './running.js';

it.each([
  ['npm run dev &', true],
  ['cd web && nohup npm start > log 2>&1 &\necho $!; sleep 2; tail log', true],
  ['(PORT=1 node a.js | tee log &) ; disown', true],
  ['api & web &', true],
  ['sleep 600 &', true],
  ['npm start & sleep 2; npm test', false],
  ['a & b & wait', false],
  ['a && b 2>&1; echo "c &"; echo $((1 & 2))', false],
])('%j ends in the background: %s', async (script, expected) => {
  expect(await endsInBackground(script)).toBe(expected);
});

const confined = requires(
  'bubblewrap',
  process.platform === 'linux' && (await sandboxStatus()).available,
  'the test of lingering',
);

it.runIf(confined)('a command that lingers waits for what it left behind, and keeps its exit code', async () => {
  const script = '(setsid sh -c "sleep 0.3; echo late" &); exit 3';
  expect(await run(makeFolder(), script, { lingers: true })).toEqual({ exitCode: 3, output: 'late\n' });
  expect(await run(makeFolder(), script.replace('0.3', '600'))).toEqual({ exitCode: 3, output: '' });
});
