import { readFileSync } from 'node:fs';
import { readText, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { hosts } from '../src/setup/hosts.js';
import { planInstall, planRemoval } from '../src/setup/plan.js';
import { newUser } from './user.js';

// A project and a home that the first release wrote, so it is never written anew. It has a map, both hosts' set-up, a
// workspace thread with a rule, and a thread in `src` whose second turn was undone.
const SAMPLE = readFileSync(new URL('fixtures/first-release.json', import.meta.url), 'utf8');

function earlierUser() {
  const user = newUser(JSON.parse(SAMPLE).project);
  const { home, homeInBase64 } = JSON.parse(SAMPLE.replaceAll('/project', user.cwd));
  writeFiles(user.home, home);
  for (const [path, bytes] of Object.entries(homeInBase64))
    writeFiles(user.home, { [path]: Buffer.from(bytes, 'base64') });
  return user;
}

test("the first release's turns are redone and undone from its snapshots", async () => {
  const user = earlierUser();
  expect(await user.run('-C', 'src', 'undo', '--redo', '--yes')).toMatchObject({ code: 0 });
  expect(readText(user.cwd, 'src/notes.txt')).toBe('third\n');
  expect(await user.run('-C', 'src', 'undo', '--turns', '2', '--yes')).toMatchObject({ code: 0 });
  expect(readText(user.cwd, 'src/notes.txt')).toBe('first\n');
});

test("the first release's pinned rule is checked in its other threads, and its workspace thread goes on", async () => {
  const user = earlierUser();
  const [{ id }] = await user.json('-C', 'src', 'threads');
  expect(await user.json('check', '--thread', id)).toMatchObject([
    { evidence: { command: 'test -f src/notes.txt', status: 'ok' } },
  ]);
  expect(await user.json('state', 'workspace')).toMatchObject({
    invariants: [
      { id: 'tax', code_refs: [{ freshness: 'fresh' }] },
      { description: 'Keep the notes', scope: 'project' },
    ],
    ledger: { requests: [{ text: 'Speed up the cart' }] },
  });
});

test.each(Object.entries(hosts))("the first release's set-up of %s becomes today's, and can be removed", (_, host) => {
  const [earlier, fresh] = [earlierUser().cwd, newUser().cwd];
  const hooksIn = (root) => {
    const { after } = planInstall(root, host, ['epiphany']).find((edit) => edit.after.includes('epiphany hook'));
    return JSON.parse(after);
  };
  expect(hooksIn(earlier)).toEqual(hooksIn(fresh));
  expect(planRemoval(earlier, host).map(({ after }) => after)).toEqual([null, null]);
});
