import type { McpServers } from '@epiphany/mcp-client';
import type { Callbacks, Effect, TurnKind } from '@epiphany/protocol';
import type { ModelTarget } from '@epiphany/settings';
import { finishCallbacks, maskCallbacks, memoryCallbacks, stateCallbacks, type Thread } from '@epiphany/thread-state';
import * as z from 'zod';
import type { Approvals } from '../session/approvals.js';
import type { Terminals } from '../tools/terminal.js';
import { builtInTools } from '../tools/toolbox.js';
import { planGate } from './plan-mode.js';
import { noticeRepeats } from './repeats.js';
import { surroundingCallbacks } from './surroundings.js';

export interface TurnInfo {
  id: string;
  kind: TurnKind;
  signal: AbortSignal;
  /** What it does, the user does. */
  byUser: boolean;
  /** Asks for approval in the middle of a call, and throws a refusal. */
  allow: (effect: Effect, itemId: string) => Promise<void>;
}

/** Makes the callbacks by which a feature takes part in a turn, if it does. */
export type Extension = (thread: Thread, turn: TurnInfo) => Callbacks | undefined | Promise<Callbacks | undefined>;

/** What outlives a turn. */
export interface Equipment {
  terminals: Terminals;
  approvals: Approvals;
  evidence: Callbacks;
  mcp: McpServers;
  extensions: readonly Extension[];
}

/** How Codex's clients mark a thread that is only to write some text, such as a title. */
const textOnly = z.object({ features: z.object({ shell_tool: z.literal(false) }) });

/**
 * All the callbacks of a turn. Their order is that of the tools and of the context, and the order in which a call is
 * judged: what can refuse it comes before the user is asked, and what watches it after. `byUser` needs no approval.
 */
export async function callbacksOf(
  thread: Thread,
  { terminals, approvals, evidence, mcp, extensions }: Equipment,
  turn: Omit<TurnInfo, 'allow'> & Pick<ModelTarget, 'editTool'>,
): Promise<Callbacks[]> {
  const { id, kind, signal, editTool } = turn;
  const readOnly = kind === 'review';
  const tools = builtInTools(thread, terminals, { editTool, readOnly });
  const { leading, trailing, nested } = await surroundingCallbacks(thread);
  const { state, recorder } = await stateCallbacks(thread, { turnId: id, readOnly, byUser: turn.byUser });
  const servers = mcp.callbacks({
    id,
    signal,
    cwd: thread.cwd,
    servers: readOnly ? undefined : thread.config.mcp_servers,
    mask: (text) => thread.masks.mask(text),
    warn: (message) => thread.warnOnce(message),
  });
  const allow: TurnInfo['allow'] = (effect, itemId) => approvals.allow(effect, { itemId, signal });
  const added = await Promise.all(
    extensions.map(
      async (extension) => (await extension(thread, { id, kind, signal, byUser: turn.byUser, allow })) ?? {},
    ),
  );
  const asking: Callbacks = {
    beforeTool: async ({ effect, itemId }) => {
      await approvals.allow(effect, { itemId, signal });
    },
  };
  // A specialist's work is checked when it lands, merged with everyone else's.
  const finish =
    kind === 'user' && !turn.byUser && !thread.view.meta.agent
      ? await finishCallbacks(thread, { id, signal, allow })
      : {};
  const all: Callbacks[] = [
    noticeRepeats({
      inputs: () => thread.view.openTurn?.inputIds.length ?? 0,
      warn: (message) => thread.warn(message),
    }),
    { tools: () => tools, ...terminals.callbacks },
    maskCallbacks(thread),
    turn.byUser ? {} : planGate(thread),
    leading,
    state,
    trailing,
    ...added,
    servers,
    nested,
    turn.byUser ? {} : asking,
    memoryCallbacks(thread),
    recorder,
    evidence,
    finish,
  ];
  return textOnly.safeParse(thread.configOverrides).success ? all.map((set) => ({ ...set, tools: undefined })) : all;
}
