import { AppServerClient, memoryTransports } from '@epiphany/app-server-protocol';
import { expect, test } from 'vitest';
import { subgoalForm } from '../src/plan/forms.js';
import { saveEdit } from '../src/plan/save-edit.js';

const stateWith = (revision, fields) => ({
  revision,
  subgoals: [{ id: 's', title: 'Old', status: 'pending', ...fields }],
});
const seen = stateWith(1, { summary: 'A note' });

/** Saves a draft that began on `seen`, to a server that has since moved on to `current`. */
async function save(changes, current) {
  const [near, far] = memoryTransports();
  const patches = [];
  far.onMessage = ({ id, method, params }) => {
    if (method === 'thread/epiphany/read') return far.send({ id, result: { epiphanyState: current } });
    if (params.expectedRevision !== current.revision) {
      return far.send({ id, error: { code: -32600, message: 'Conflict', data: { code: 'revisionConflict' } } });
    }
    patches.push(params.patch);
    far.send({ id, result: {} });
  };
  const form = subgoalForm('s');
  const base = form.read(seen);
  const conflict = await saveEdit(new AppServerClient(near), 't', seen, {
    ...form,
    base,
    draft: { ...base, ...changes },
  });
  return { conflict, patches };
}

test('only the changed fields are sent, and an emptied one is cleared', async () => {
  const { patches } = await save({ title: 'New ', summary: '' }, seen);
  expect(patches).toEqual([{ subgoals: [{ id: 's', title: 'New', summary: null }] }]);
});

test("someone else's change to another field is no conflict, and is kept", async () => {
  const saved = await save({ title: 'New' }, stateWith(2, { status: 'done' }));
  expect(saved).toEqual({ conflict: undefined, patches: [{ subgoals: [{ id: 's', title: 'New' }] }] });
});

test('a change to the same field comes back as a conflict, and nothing is written', async () => {
  const saved = await save({ title: 'Mine' }, stateWith(2, { title: 'Theirs' }));
  expect(saved).toMatchObject({ conflict: { fields: ['title'], theirs: { title: 'Theirs' } }, patches: [] });
});

test('a record that was removed meanwhile is not brought back unasked', async () => {
  expect(await save({ title: 'Mine' }, { revision: 2 })).toEqual({
    conflict: { theirs: undefined, fields: [] },
    patches: [],
  });
});
