import { symbolRelationSchema, threadStateSchema, turnSchema } from '@epiphany/protocol';
import * as z from 'zod';
import { once } from './entry.js';

// Shapes that several families share. Codex's clients send null for what they leave out, so params are nullish.

export const empty = once(() => z.object({}));
export const optionalText = once(() => z.string().nullish());
export const optionalFlag = once(() => z.boolean().nullish());

/** An object with a `threadId` and these fields. */
export const ofThread = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ threadId: z.string(), ...shape });
export const threadOnly = once(() => ofThread({}));

/** An object with a `cwd`, which defaults to the server's, and these fields. */
export const ofWorkspace = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ cwd: optionalText(), ...shape });
export const workspaceOnly = once(() => ofWorkspace({}));

export const paging = once(() => ({ cursor: optionalText(), limit: z.int().min(0).nullish() }));
export const sortDirection = once(() => z.enum(['asc', 'desc']).nullish());
export const page = <Entry extends z.ZodType>(entry: Entry) =>
  z.object({ data: z.array(entry), nextCursor: z.string().nullable() });

export const personality = once(() => z.enum(['none', 'friendly', 'pragmatic']).nullish());

export const collaborationMode = once(() =>
  z.object({
    mode: z.string(),
    settings: z.object({
      model: optionalText(),
      reasoning_effort: optionalText(),
      developer_instructions: optionalText(),
    }),
  }),
);

export const threadSource = once(() =>
  z.union([z.enum(['cli', 'vscode', 'exec', 'appServer', 'unknown']), z.object({ custom: z.string() })]),
);

const specialistSource = () =>
  z.object({
    subAgent: z.object({
      thread_spawn: z.object({
        parent_thread_id: z.string(),
        depth: z.int(),
        agent_nickname: z.string(),
        agent_role: z.string(),
      }),
    }),
  });

export const threadStatus = once(() =>
  z.discriminatedUnion('type', [
    z.object({ type: z.enum(['notLoaded', 'idle', 'systemError']) }),
    z.object({ type: z.literal('active'), activeFlags: z.array(z.literal('waitingOnApproval')) }),
  ]),
);

export const thread = once(() =>
  z.object({
    id: z.string(),
    sessionId: z.string(),
    forkedFromId: z.string().nullable(),
    projectId: z.null(),
    name: z.string().nullable(),
    /** The start of the first request. */
    preview: z.string(),
    cwd: z.string(),
    /** The rollout's file; null for an ephemeral thread. */
    path: z.string().nullable(),
    ephemeral: z.boolean(),
    modelProvider: z.string(),
    source: z.union([threadSource(), specialistSource()]),
    /** These three are only on a specialist's thread. */
    parentThreadId: optionalText(),
    agentNickname: optionalText(),
    agentRole: optionalText(),
    cliVersion: z.string(),
    /** Unix seconds. */
    createdAt: z.int(),
    updatedAt: z.int(),
    status: threadStatus(),
    /** Empty unless the method was asked for them. */
    turns: z.array(turnSchema),
    /** `paginated` tells a client to fetch turns and items by the page. */
    historyMode: z.enum(['legacy', 'paginated']).optional(),
    /** Absent for a plain thread, and in lists. */
    epiphanyState: threadStateSchema.optional(),
  }),
);
export type Thread = z.infer<ReturnType<typeof thread>>;

export const threadResult = once(() => z.object({ thread: thread() }));

export const mapStatus = once(() => ({
  cwd: z.string(),
  /** The map as a state, with its refs resolved; null if there is none, or if it does not load. */
  map: threadStateSchema.nullable(),
  mapError: z.string().nullable(),
}));

export const check = once(() => ({ command: optionalText(), invariantId: optionalText() }));
/** Those that clients have asked for. */
export const runningChecks = once(() => z.array(z.object(check())));

export const symbolQuery = once(() => ({ name: optionalText(), path: optionalText(), relation: symbolRelationSchema }));

export const searchQuery = once(() => ({
  query: z.string(),
  limit: z.int().nullish(),
  pathPrefixes: z.array(z.string()).nullish(),
}));
