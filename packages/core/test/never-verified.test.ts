import { spawnSync } from 'node:child_process';
import { standingOf } from '@epiphany/protocol';
import { writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const TRACKED = ['a.txt', 'lib/b.txt'];
const PATHS = [...TRACKED, 'local.cfg', 'node_modules/dep/deep/c.txt', 'out/d.txt'];
const checks = [PATHS.slice(0, 3), PATHS.slice(2)].map((paths) => `sh test.sh ${paths.join(' ')}`);
const invariants = checks.map((check, at) => ({ id: `r${at}`, description: 'All is good', status: 'assumed', check }));
const files = {
  '.gitignore': 'node_modules/\nout/\n*.cfg\n',
  'test.sh': 'for file; do grep -qs good "$file" || exit 1; done\n',
};
const MEND = PATHS.map((path) => `mkdir -p $(dirname ${path}); echo good > ${path}`).join('; ');

const [path, check] = [fc.constantFrom(...PATHS), fc.constantFrom(...checks)];
const damage = fc.oneof(
  path.map((file) => `echo bad > ${file}`),
  path.map((file) => `rm -f ${file}`),
  fc.constantFrom('mv node_modules/dep node_modules/gone', 'rm -rf out', 'cp a.txt out/d.txt', 'git clean -qfX'),
);
const step = fc.oneof(
  damage.map((command) => shell(command)),
  damage.map((command) => call('epiphany_check', { command })),
  path.map((file) => patch(`*** Delete File: ${file}`)),
  fc.tuple(check, damage).map(([first, then]) => shell(`${first} | cat; ${then}`)),
  fc.tuple(check, damage).map(([first, then]) => shell(`${MEND} && ${first}; ${then}`)),
  fc.tuple(damage, check).map(([first, then]) => shell(`${first}; ${then}`)),
  check.map((command) => shell(`${command} || true`)),
  fc.constant(shell('git checkout -q . ; sh test.sh a.txt')),
  fc.constant(call('epiphany_update', { patch: { invariants: [{ id: 'r1', status: 'verified' }] } })),
);
const action = fc.oneof(
  { weight: 3, arbitrary: fc.record({ steps: fc.array(step, { minLength: 1, maxLength: 2 }) }) },
  { weight: 2, arbitrary: fc.constant({ steps: [shell(MEND), shell(checks.join('; '))] }) },
  fc.record({ save: fc.constantFrom(...TRACKED), text: fc.constantFrom('good\n', 'bad\n') }),
  { weight: 2, arbitrary: fc.record({ numTurns: fc.integer({ min: 1, max: 2 }), restoreFiles: fc.boolean() }) },
  fc.constant({ redo: true }),
);

test('no rule reads as verified while its check would fail', async () => {
  let verified = 0;
  await fc.assert(
    fc.asyncProperty(fc.boolean(), fc.array(action, { minLength: 8, maxLength: 10 }), async (finishing, actions) => {
      const all = { ...files, ...Object.fromEntries(PATHS.map((file) => [file, 'good\n'])) };
      const rig = await startRig({ files: all, config: `check_before_finish = ${finishing}` });
      const threadId = await rig.thread({ invariants });
      async function judge() {
        for (const rule of (await rig.state(threadId)).invariants) {
          if (standingOf(rule) !== 'verified') continue;
          verified += 1;
          expect(spawnSync('sh', ['-c', rule.check], { cwd: rig.cwd }).status).toBe(0);
        }
      }
      await rig.turn(threadId, 'Check', shell(checks.join('; ')));
      for (const { steps, save, text, redo, ...rewind } of actions) {
        if (steps) await rig.turn(threadId, 'Work', ...steps);
        else if (save) writeFiles(rig.cwd, { [save]: text });
        // There may be nothing to take back.
        else await (redo ? rig.redo(threadId) : rig.rewind(threadId, { ...rewind, keepRules: true })).catch(() => {});
        await judge();
      }
    }),
    { seed: 16, numRuns: 6, endOnFailure: true },
  );
  expect(verified).toBeGreaterThan(10);
});
