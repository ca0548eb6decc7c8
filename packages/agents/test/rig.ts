import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, makeFolder, makeRepository, readText, writeFiles } from '@epiphany/test-kit';
import { call, configFor, outputsIn, startScriptedModel, textsIn } from '@epiphany/test-kit/model';
import { onTestFinished, vi } from 'vitest';
import { Agents } from '../src/index.js';

export const spawn = (name, more = {}) => call('spawn_agent', { task_name: name, message: `Do ${name}.`, ...more });
export const together = (...steps) => ({ calls: steps.flatMap(({ calls }) => calls) });
export const wait = (args = {}) => call('wait_agent', args);
export const lines = (...each) => each.map((line) => `${line}\n`).join('');

/** A step that is taken only once `condition` holds. */
export const once = (condition, step) => async () => (await eventually(condition), step);

/** A home, a workspace and an active thread. The model plays a script for the parent, and one for each task by its name. */
export async function startRig({
  files = {},
  config = '',
  sandbox = 'danger-full-access',
  git = true,
  folder = '.',
} = {}) {
  const [scripts, requests] = [{}, {}];
  const model = await startScriptedModel([], {
    fallback(request) {
      const name = /gave you the task "(.*?)"/.exec(textsIn(request).join('\n'))?.[1] ?? 'parent';
      (requests[name] ??= []).push(request);
      const step = scripts[name]?.shift() ?? 'Done.';
      return typeof step === 'function' ? step(request) : step;
    },
  });
  const cwd = git ? makeRepository(files) : makeFolder(files);
  const home = makeFolder({ 'config.toml': configFor(model, { config, sandbox }) });
  vi.stubEnv('HOME', makeFolder());

  const rig = {
    cwd,
    home,
    requests,
    events: [],
    agents: undefined,
    parent: undefined,
    /** Starts Epiphany anew, on the same thread. */
    async open() {
      await rig.agents?.harness.close();
      rig.agents = new Agents({ home });
      const { harness } = rig.agents;
      rig.parent = await (rig.parent
        ? harness.resumeThread(rig.parent.id)
        : harness.startThread({ cwd: join(cwd, folder) }));
      rig.parent.subscribe((event) => rig.events.push(event));
    },
    play(more) {
      for (const [name, steps] of Object.entries(more)) (scripts[name] ??= []).push(...steps);
    },
    async start(more) {
      rig.play(more);
      await rig.parent.startTurn([{ type: 'text', text: 'Build it.', text_elements: [] }]);
    },
    async ended() {
      await rig.parent.idle();
      return rig.events.findLast(({ type }) => type === 'turnCompleted').turn;
    },
    turn: async (more) => (await rig.start(more), rig.ended()),
    act: async (...args) => (await rig.agents.act(rig.parent, ...args), rig.parent.idle()),
    pin: (rule) =>
      rig.parent.state.update({ invariants: [{ id: 'rule', description: 'It holds.', status: 'assumed', ...rule }] }),
    undo: () => rig.parent.rewinds.rewind({ numTurns: 1 }, { restoreFiles: true }),
    task: (name) => [...rig.parent.view.agents.values()].find((task) => task.name === name),
    is: (name, status) => () => rig.task(name)?.status === status,
    statuses: () => Object.fromEntries([...rig.parent.view.agents.values()].map(({ name, status }) => [name, status])),
    /** All the text of a model's latest request. */
    heardBy: (name) => [...textsIn(requests[name].at(-1)), ...outputsIn(requests[name].at(-1))].join('\n'),
    read: (path) => (existsSync(join(cwd, path)) ? readText(cwd, path) : null),
    write: (more) => writeFiles(cwd, more),
    /** A step before which the user edits the workspace. */
    meanwhile:
      (more, step = 'Done.') =>
      () => (rig.write(more), step),
    copies: () => (existsSync(join(home, 'copies')) ? readdirSync(join(home, 'copies')) : []),
  };
  await rig.open();
  await rig.parent.state.activate();
  onTestFinished(async () => {
    await rig.agents.harness.close();
    await model.close();
  });
  return rig;
}
