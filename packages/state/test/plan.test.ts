import { expect, it } from 'vitest';
import { recordPlan } from '../src/index.js';
import { byModel, sample, times } from './states.js';

const plan = (state, steps) =>
  recordPlan(
    state,
    Object.entries(steps).map(([step, status]) => ({ step, status })),
  );
const outline = (state) => state.subgoals.map(({ id, title, status }) => `${id} ${title} ${status}`);
const started = plan({ revision: 0 }, { Read: 'completed', Fix: 'inProgress', Test: 'pending' });

it("writes the steps as the model's subgoals, with the one in progress active", () => {
  expect(outline(started)).toEqual(['step-1 Read done', 'step-2 Fix active', 'step-3 Test pending']);
  expect([started.active_subgoal_id, started.subgoals[0].origin]).toEqual(['step-2', 'model']);
});

it('keeps ids when steps move or are respelled, and changes nothing for the same plan', () => {
  expect(outline(plan(started, { Read: 'completed', 'test.': 'inProgress', Fix: 'pending' }))).toEqual([
    'step-1 Read done',
    'step-3 Test active',
    'step-2 Fix pending',
  ]);
  expect(plan(started, { Read: 'completed', Fix: 'inProgress', Test: 'pending' })).toBe(started);
});

it('keeps done steps that a new plan leaves out, and drops the unfinished ones', () => {
  const state = plan(started, { Ship: 'pending' });
  expect(outline(state)).toEqual(['step-1 Read done', 'step-4 Ship pending']);
  expect(state).not.toHaveProperty('active_subgoal_id');
});

it("keeps the user's subgoals, and moves one on when a step has its title", () => {
  expect(outline(plan(sample, { Ship: 'pending' }))).toEqual(['lex Write the lexer active', 'step-1 Ship pending']);
  expect(plan(sample, { 'Write the lexer': 'completed' }).subgoals).toEqual([
    { ...sample.subgoals[0], status: 'done' },
  ]);
});

it('leaves a blocked step blocked while the plan calls it pending', () => {
  const blocked = byModel(started, { subgoals: [{ id: 'step-3', status: 'blocked' }] });
  expect(plan(blocked, { Test: 'pending' }).subgoals.at(-1).status).toBe('blocked');
});

it('gives repeated titles ids of their own, and skips blank steps', () => {
  const steps = ['Test', ' ', 'Test'].map((step) => ({ step, status: 'pending' }));
  expect(outline(recordPlan(started, steps)).slice(1)).toEqual(['step-3 Test pending', 'step-4 Test pending']);
});

it('bounds the done steps of earlier plans', () => {
  expect(times(150, (n) => ({ [`Step ${n}`]: 'completed' })).reduce(plan, { revision: 0 }).subgoals).toHaveLength(101);
});
