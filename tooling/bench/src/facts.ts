// Plants 20 facts, compacts 20 times with a useless summariser, kills the server, and looks for them in the next request.
import { call, patch, type Script, shell } from '@epiphany/test-kit/model';
import { Rig } from './rig/server.js';

const COMPACTIONS = 20;
const MAX_BLOCK_BYTES = 8000;

const five = (make: (word: string) => string): string[] => ['amber', 'birch', 'cedar', 'dune', 'ember'].map(make);
const facts = {
  'Pinned rules': five((word) => `Never change the ${word} table without a migration`),
  'Plan steps': five((word) => `Port the ${word} importer to streams`),
  'Changed files': five((word) => `${word}-importer.js`),
  Checks: five((word) => `test ! -e ${word}.lock`),
};

/** The model calls none of Epiphany's tools. */
const work: Script[] = [
  call('update_plan', {
    plan: facts['Plan steps'].map((step, n) => ({ step, status: n < 2 ? 'completed' : 'pending' })),
  }),
  ...facts['Changed files'].map((path, n) =>
    n % 2 === 0 ? patch(`*** Add File: ${path}`, '+export {};') : shell(`echo 'export {};' > ${path}`),
  ),
];

/** The model's last request. A plain thread, the control, has no place for rules, so they are in its first message. */
function lastRequest({ active }: { active: boolean }): Promise<string> {
  return Rig.use(async (rig) => {
    const first = await rig.launch();
    const threadId = await first.thread();
    const rules = facts['Pinned rules'];
    if (active) {
      const invariants = rules.map((description, n) => ({ id: `rule-${n}`, description, status: 'assumed' }));
      await first.client.request('thread/epiphany/update', { threadId, patch: { invariants } });
    }
    await first.turn(threadId, ['Port the importers', ...(active ? [] : rules)].join('\n'), ...work);
    for (const command of facts.Checks) {
      if (active) await first.client.request('thread/epiphany/check', { threadId, command });
      else await first.turn(threadId, 'Check it', shell(command));
    }
    for (let round = 0; round < COMPACTIONS; round++) {
      await first.turn(threadId, 'Go on');
      await first.compact(threadId, 'Some work was done.');
    }
    await first.stop('SIGKILL');

    const second = await rig.launch();
    await second.client.request('thread/resume', { threadId });
    await second.turn(threadId, 'Where were we?');
    return rig.model.requests.at(-1)?.raw ?? '';
  });
}

const [active, plain] = [await lastRequest({ active: true }), await lastRequest({ active: false })];
const found = (request: string, list: string[]): number => list.filter((fact) => request.includes(fact)).length;
const all = Object.values(facts).flat();
console.log(`Facts in the next request, after ${COMPACTIONS} useless compactions and SIGKILL.\n`);
console.log('| | Planted | Active thread | Plain thread |\n|---|---|---|---|');
for (const [kind, list] of Object.entries({ ...facts, All: all })) {
  console.log(`| ${kind} | ${list.length} | ${found(active, list)} | ${found(plain, list)} |`);
}
const block: string = JSON.parse(/"<epiphany_state>.*?<\/epiphany_state>"/.exec(active)?.[0] ?? '""');
console.log(`\nThe block has ${Buffer.byteLength(block)} bytes.`);
if (found(block, all) < all.length || Buffer.byteLength(block) > MAX_BLOCK_BYTES) process.exitCode = 1;
