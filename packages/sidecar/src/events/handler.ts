import { clip, type EpiphanyThreadState as State, type RolloutEntry } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { ConversationCache } from '../conversation-cache.js';
import type { HookContext } from '../hook-context.js';
import type { HostEvent } from '../host-event.js';
import type { StopAnswer } from '../host-finish.js';
import { openTurnOf } from '../host-turn.js';

/** There is no way to say `allow`, which would skip the user's own permission prompt, or `ask`, which Codex fails on. */
export type HookOutput =
  { additionalContext: string } | { permissionDecision: 'deny'; permissionDecisionReason: string };

export type Handler = (context: HookContext) => Promise<HookOutput | { stop: StopAnswer } | undefined>;

const MAX_MESSAGE_LENGTH = 100_000;

/** Most events need not look at the code, and so do not pay for loading this. */
export const loadShown = () => import('../shown.js');
export const loadChecks = () => import('../host-checks.js');
export const loadFinish = () => import('../host-finish.js');

export const isEnforced = ({ invariants = [] }: State): boolean =>
  invariants.some(({ origin, check, protect }) => origin === 'user' && (check ?? protect));

export const turnIdOf = (state: State, event: HostEvent): string =>
  openTurnOf(state, event.session_id) ?? event.turn_id ?? event.session_id;

export const said = (turnId: string, kind: 'request' | 'answer', text: string | null | undefined): RolloutEntry[] =>
  text ? [{ type: 'host_message', payload: { turn_id: turnId, kind, text: clip(text, MAX_MESSAGE_LENGTH) } }] : [];

/** The prompts that Claude Code's timers will send. */
export const wakeUps = (home: Home, { session_id }: HostEvent): ConversationCache<string[]> =>
  new ConversationCache(home, session_id, 'timers');
