import { headerOf } from '@epiphany/rollout';
import { makeEventLog, makeFolder, makeRepository, plain } from '@epiphany/test-kit';
import { onTestFinished } from 'vitest';
import { codeAt, Stores, startingState, startRecords, Thread } from '../src/index.js';

/** A home, a git workspace and the stores of both. The rig listens to each thread that it loads. */
export function startRig({ files = {}, config = '' } = {}) {
  const cwd = makeRepository(files);
  const home = makeFolder({ 'config.toml': `sandbox_mode = "danger-full-access"\n${config}` });
  const { events, eventsOf, until, listenTo } = makeEventLog();
  const threads = new Map();

  async function load(threadId) {
    threads.set(threadId, new Thread(rig.stores, await rig.stores.openLog(threadId)));
    listenTo(threads.get(threadId));
  }
  async function close() {
    for (const thread of threads.values()) await thread.close();
    threads.clear();
    await rig.stores.close();
  }

  const rig = {
    cwd,
    home,
    stores: new Stores({ home, cwd }),
    events,
    eventsOf,
    until,
    loaded: (threadId) => threads.get(threadId),

    /** Makes a thread, from the map if there is one, and resolves with its id. */
    async thread(firstPatch) {
      const workspace = rig.stores.workspace(cwd);
      const meta = { cwd, source: 'cli', project: workspace.projectId };
      const records = startRecords(meta, { cwd }, await startingState(workspace));
      const { id } = headerOf(records[0]).meta;
      rig.stores.store.create(id, records, { durable: false });
      await load(id);
      if (firstPatch) await rig.update(id, firstPatch);
      return id;
    },
    /** Closes everything, and loads this thread from new stores. */
    async restart(threadId) {
      await close();
      rig.stores = new Stores({ home, cwd });
      await load(threadId);
    },
    update: async (threadId, changes) => plain(await threads.get(threadId).state.update(changes)),
    state: async (threadId) => plain(await threads.get(threadId).state.read()),
    code: async (ref) => codeAt(rig.stores.workspace(cwd), ref),
  };
  onTestFinished(close);
  return rig;
}
