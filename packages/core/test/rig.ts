import { resolve } from 'node:path';
import { surviving, turnsOf } from '@epiphany/rollout';
import { makeEventLog, plain, setScene } from '@epiphany/test-kit';
import { call, outputsIn, textsIn } from '@epiphany/test-kit/model';
import { bringBack, codeAt, listSetAside } from '@epiphany/thread-state';
import { onTestFinished, vi } from 'vitest';
import { Harness } from '../src/index.js';

/** A turn's input. */
export const text = (words) => [{ type: 'text', text: words, text_elements: [] }];

/** The step in which the model changes the state. */
export const update = (changes) => call('epiphany_update', { patch: changes });

/** Of the items of a turn that have one. */
export const statuses = ({ items }) => items.flatMap(({ status }) => status ?? []);

/** A session's id, file, turns and state. */
async function describe(harness, session) {
  const { records } = surviving(await harness.records(session.id));
  const [turns, epiphanyState] = [turnsOf(records, session.runner.running), await session.state.read()];
  return plain({ id: session.id, path: session.log.rollout.path, turns, epiphanyState: epiphanyState ?? undefined });
}

/**
 * A home, a git workspace, a scripted model and a harness. `config` is TOML for the top of the file.
 * The rig listens to each session that it opens. Nobody answers questions until `answer` is called.
 */
export async function startRig({ extensions = [], ...scene } = {}) {
  const { model, cwd, home, configure } = await setScene(scene);

  const { events, eventsOf, until, listenTo } = makeEventLog();
  let decide = () => undefined;
  function attend(session) {
    listenTo(session);
    session.approvals.approver = async (request) => (rig.asked.push(request), decide(request));
    return session;
  }
  const withThread = async (threadId, use) => plain(await rig.harness.withThread(threadId, use));
  const rewound = async (threadId, report) => ({ ...plain(await report), thread: await rig.read(threadId) });

  /** Starts a turn on the model's steps. `ended` resolves with the turn and its items. */
  async function launch(threadId, start, steps) {
    const [session, since] = [rig.session(threadId), events.length];
    model.play(...steps);
    const { id: turnId } = await start(session);
    async function ended() {
      const { turn } = await until('turnCompleted', (event) => event.turn.id === turnId, since);
      await session.idle();
      const completed = eventsOf('itemCompleted', since).filter((event) => event.turnId === turnId);
      return { ...turn, items: completed.map(({ item }) => item) };
    }
    return { turnId, ended };
  }
  const run = async (threadId, start, steps) => (await launch(threadId, start, steps)).ended();

  const rig = {
    model,
    cwd,
    home,
    configure,
    harness: new Harness({ home, cwd, extensions }),
    /** What the sessions have announced since the last restart. */
    events,
    eventsOf,
    until,
    warnings: () => eventsOf('warning').map(({ message }) => message),
    /** Every request for approval. */
    asked: [],
    answer: (decisionFor) => void (decide = decisionFor),

    /** Closes the harness and opens another on the same home; with an id, resumes that thread. */
    async restart(threadId) {
      await rig.harness.close();
      rig.harness = new Harness({ home, cwd, extensions });
      events.length = 0;
      return threadId && rig.resume(threadId);
    },

    /** Starts a thread and resolves with its id; with a patch, an active one. */
    async thread(firstPatch, options = {}) {
      const { id } = attend(await rig.harness.startThread({ ...options, cwd: resolve(cwd, options.cwd ?? '.') }));
      if (firstPatch) await rig.update(id, firstPatch);
      return id;
    },
    session: (threadId) => rig.harness.sessions.get(threadId),
    resume: async (threadId, options) =>
      describe(rig.harness, attend(await rig.harness.resumeThread(threadId, options))),
    fork: async (threadId, point) => describe(rig.harness, attend(await rig.harness.forkThread(threadId, point))),
    read: (threadId) => rig.harness.withThread(threadId, (session) => describe(rig.harness, session)),

    begin: (threadId, words, ...steps) => launch(threadId, (session) => session.startTurn(text(words)), steps),
    turn: (threadId, words, ...steps) => rig.send(threadId, { input: text(words) }, steps),
    /** A turn with any input, and options. */
    send: (threadId, { input, ...options }, steps = []) =>
      run(threadId, (session) => session.startTurn(input, options), steps),
    compact: (threadId, summary = 'A summary.') => run(threadId, (session) => session.startCompaction(), [summary]),
    review: (threadId, steps = []) =>
      run(threadId, (session) => session.startReview({ type: 'uncommittedChanges' }), steps),

    update: (threadId, changes, options) => withThread(threadId, ({ state }) => state.update(changes, options)),
    state: (threadId, options) => withThread(threadId, ({ state }) => state.read(options)),

    /** `request` has the target and the options. */
    rewind: (threadId, request) => rewound(threadId, rig.session(threadId).rewinds.rewind(request, request)),
    redo: (threadId) => rewound(threadId, rig.session(threadId).rewinds.redo()),
    preview: (threadId, target = {}) => withThread(threadId, ({ rewinds }) => rewinds.preview(target)),
    setAside: () => listSetAside(rig.harness.workspace(cwd)),
    bringBack: (ids) => bringBack(rig.harness.workspace(cwd), cwd, ids),
    code: (ref) => codeAt(rig.harness.workspace(cwd), ref),

    /** Of the latest request on the Responses wire: every text, and every tool output. */
    sent: () => textsIn(model.requests.at(-1)),
    outputs: () => outputsIn(model.requests.at(-1)),
  };
  onTestFinished(async () => {
    await rig.harness.close();
    await model.close();
    vi.unstubAllEnvs();
  });
  return rig;
}
