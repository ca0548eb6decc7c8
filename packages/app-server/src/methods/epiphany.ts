import { EpiphanyError } from '@epiphany/protocol';
import { timelineOf } from '@epiphany/rollout';
import { saveMap, takeBack } from '@epiphany/thread-state';
import { survivingRecords } from '../describe-thread.js';
import { type Handlers, joined } from './handler.js';
import { searchOptionsOf, symbolQueryOf } from './workspace.js';

type Served =
  `thread/epiphany/${'read' | 'activate' | 'update' | 'retrieve' | 'symbols' | 'check' | 'stopCheck' | 'takeBack' | 'promote' | 'prompt' | 'previewRewind' | 'saveMap' | 'output'}`;

export const epiphanyHandlers: Handlers<Served> = {
  'thread/epiphany/read': ({ threadId, revision }, { harness }) =>
    harness.withThread(threadId, async ({ state }) => ({
      epiphanyState: await state.read({ revision: revision ?? undefined }),
    })),

  'thread/epiphany/activate': ({ threadId }, { harness }) =>
    harness.withThread(threadId, async ({ state }) => {
      await state.activate();
      return { epiphanyState: await state.read({}) };
    }),

  'thread/epiphany/update': ({ threadId, patch, expectedRevision, overrule }, { harness }) =>
    harness.withThread(threadId, ({ state }) =>
      state.update(patch, { expectedRevision: expectedRevision ?? undefined, overrule: overrule === true }),
    ),

  'thread/epiphany/retrieve': (params, { live }) =>
    live.session(params.threadId).state.retrieve(params.query, searchOptionsOf(params)),

  'thread/epiphany/symbols': (params, { live }) => live.session(params.threadId).state.symbols(symbolQueryOf(params)),

  async 'thread/epiphany/check'({ threadId, ...request }, call) {
    joined(call, threadId);
    return { evidence: await call.live.require(threadId).checks.run(request) };
  },

  'thread/epiphany/stopCheck'({ threadId, ...request }, { live }) {
    live.require(threadId).checks.stop(request);
    return {};
  },

  'thread/epiphany/takeBack': ({ threadId, revision }, { harness }) =>
    harness.withThread(threadId, async (thread) => ({ revision: await takeBack(thread, revision) })),

  'thread/epiphany/promote': ({ threadId, observationId, evidenceId, patch, overrule }, { live }) =>
    live.session(threadId).state.promote({
      observationId,
      evidenceId: evidenceId ?? undefined,
      patch: patch ?? undefined,
      overrule: overrule === true,
    }),

  'thread/epiphany/prompt': ({ threadId }, { harness }) =>
    harness.withThread(threadId, async ({ state }) => ({ prompt: await state.prompt() })),

  'thread/epiphany/previewRewind': ({ threadId, ...target }, { harness }) =>
    harness.withThread(threadId, ({ rewinds }) => rewinds.preview(target)),

  'thread/epiphany/saveMap': ({ threadId }, { harness }) => harness.withThread(threadId, saveMap),

  async 'thread/epiphany/output'({ threadId, evidenceId }, call) {
    // The state keeps only recent evidence; the rollout keeps all.
    const checks = timelineOf(await survivingRecords(call, threadId), false).flatMap((entry) => entry.checks);
    const digest = checks.find(({ id }) => id === evidenceId)?.output_digest;
    if (!digest) throw new EpiphanyError('notFound', `This thread has no check ${JSON.stringify(evidenceId)}.`);
    return { output: call.harness.blobs.get(digest)?.toString() ?? null };
  },
};
