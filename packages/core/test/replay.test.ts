import { readThread, turnsOf } from '@epiphany/rollout';
import { call } from '@epiphany/test-kit/model';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Harness } from '../src/index.js';
import { essenceOf, ForwardModel } from './forward-model.js';
import { startRig, text } from './rig.js';

const change = fc.record({ field: fc.constantFrom('objective', 'rules', 'subgoals'), n: fc.nat(2) });
const step = (type, fields = {}, weight = 1) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), thread: fc.nat(), ...fields }),
});
const inTurn = fc.record({ what: fc.constantFrom('userUpdate', 'modelUpdate', 'steer'), change });
const history = fc.array(
  fc.oneof(
    step('update', { change }, 3),
    step(
      'turn',
      {
        during: fc.array(inTurn, { maxLength: 3 }),
        status: fc.constantFrom('answered', 'answered', 'failed', 'interrupted'),
      },
      6,
    ),
    step('compact'),
    step('review'),
    step('rollback', { numTurns: fc.integer({ min: 1, max: 3 }), keepRules: fc.boolean() }, 2),
    step('revert', { turn: fc.nat(), keepRules: fc.boolean() }),
    step('redo', {}, 4),
    step('fork', { side: fc.constantFrom(undefined, 'before', 'after'), turn: fc.nat() }),
    step('restart'),
  ),
  { minLength: 12, maxLength: 30 },
);

function patchOf({ field, id, words }) {
  if (field === 'objective') return { objective: words };
  return field === 'rules'
    ? { invariants: [{ id, description: words, status: 'assumed' }] }
    : { subgoals: [{ id, title: words, status: 'pending' }] };
}

/** Takes each step on the harness and on the forward model. */
function actionsOn(rig, threads) {
  let count = 0;
  const spell = ({ field, n }) => ({ field, id: `${field}-${n}`, words: `words ${++count}` });
  /** A step of the scripted model. What it finds wrong fails the turn, and with it the comparison. */
  const answering = (model, answer) => (request) => {
    const { lastInput } = model.now;
    expect(request.body.input.slice(0, lastInput.length)).toEqual(lastInput);
    model.sent(request.body.input);
    return answer();
  };
  const runningTurn = () => rig.eventsOf('turnStarted').at(-1).turn.id;

  async function update(threadId, model, given) {
    const spelled = spell(given);
    model.updateAsUser(spelled);
    expect((await rig.update(threadId, patchOf(spelled))).revision).toBe(model.lastRevision);
  }

  async function interject(threadId, model, { what, change: given }) {
    if (what === 'modelUpdate' && model.now.state && given.field !== 'rules') {
      const spelled = spell(given);
      model.update(spelled);
      return call('epiphany_update', { patch: patchOf(spelled) });
    }
    if (what === 'steer') {
      model.ask(`steer ${++count}`);
      await rig.session(threadId).steer(runningTurn(), text(`steer ${count}`));
    } else await update(threadId, model, given);
    return call('no_such_tool', {});
  }

  async function ending(threadId, status) {
    if (status === 'interrupted') rig.session(threadId).interrupt(runningTurn());
    return { answered: 'Done.', failed: { status: 400 }, interrupted: { stall: true } }[status];
  }

  return {
    update: (threadId, model, { change: given }) => update(threadId, model, given),
    async turn(threadId, model, { during, status }) {
      const words = `request ${++count}`;
      model.begin('user');
      model.ask(words);
      const steps = [...during.map((event) => () => interject(threadId, model, event)), () => ending(threadId, status)];
      const turn = await rig.turn(threadId, words, ...steps.map((answer) => answering(model, answer)));
      expect(turn.error?.message ?? '').not.toContain('The script threw');
      model.end(turn.id, status);
    },
    async compact(threadId, model) {
      if (!model.turns.some(({ kind }) => kind === 'user')) return;
      model.begin('compaction');
      model.sent([]);
      model.end((await rig.compact(threadId, 'ok')).id);
    },
    async review(threadId, model) {
      model.begin('review');
      const turn = await rig.review(threadId, [answering(model, () => 'Fine.')]);
      expect(turn.error).toBeNull();
      model.end(turn.id);
    },
    async rollback(threadId, model, { numTurns, keepRules }) {
      const first = model.turns.filter(({ kind }) => kind === 'user').slice(-numTurns)[0];
      if (!first) return;
      model.rewindTo(model.turns.indexOf(first), keepRules);
      await rig.rewind(threadId, { numTurns, keepRules });
    },
    async revert(threadId, model, { turn, keepRules }) {
      if (model.turns.length === 0) return;
      const index = turn % model.turns.length;
      await rig.rewind(threadId, { beforeTurnId: model.turns[index].id, keepRules });
      model.rewindTo(index, keepRules);
    },
    async redo(threadId, model) {
      const redone = rig.redo(threadId);
      if (model.rewinds.length === 0) return expect(redone).rejects.toThrow('no rewind');
      await redone;
      model.redo();
    },
    async fork(threadId, model, { side, turn }) {
      const index = turn % model.turns.length;
      const point = side &&
        model.turns[index] && { [side === 'before' ? 'beforeTurnId' : 'lastTurnId']: model.turns[index].id };
      const thread = await rig.fork(threadId, { ...point });
      threads.set(thread.id, model.fork(point && side, index));
    },
    async restart() {
      await rig.restart();
      for (const [threadId, model] of threads) expectSame(await rig.resume(threadId), model);
    },
  };
}

function expectSame({ epiphanyState, turns }, model) {
  expect(essenceOf(epiphanyState)).toEqual(model.now.state);
  expect(turns.map(({ id }) => id)).toEqual(model.turns.map(({ id }) => id));
}

test('over random histories, live threads, stored reads and resumed threads agree with a naive forward model', async () => {
  const rig = await startRig({ git: false });
  const reader = new Harness({ home: rig.home, cwd: rig.cwd });
  onTestFinished(() => reader.close());

  const property = fc.asyncProperty(history, async (steps) => {
    const threads = new Map([[await rig.thread(), new ForwardModel()]]);
    const actions = actionsOn(rig, threads);
    for (const next of steps) {
      // Mostly the newest, so that one thread's history gets long.
      const [threadId, model] = [...threads].at(next.thread % 4 ? -1 : (next.thread >> 2) % threads.size);
      await actions[next.type](threadId, model, next);
      expectSame(await rig.read(threadId), model);
      const { records, view } = readThread(await reader.records(threadId));
      expectSame({ epiphanyState: view.state, turns: turnsOf(records, false) }, model);
    }
    await actions.restart();
    rig.model.requests.length = 0;
  });
  await fc.assert(property, { seed: 2, numRuns: 20, endOnFailure: true });
}, 180_000);
