import type { Finish } from '../finish.js';
import type { Fragment } from '../history.js';
import type { Adjustment, Effect } from './effect.js';
import type { Outcome, Tool } from './tool.js';

/** One call of a tool. Callbacks get the same object before and after it. */
export interface ToolUse {
  name: string;
  /** As the model wrote it. */
  input: string;
  itemId: string;
  effect: Effect | undefined;
}

export interface Verdict extends Adjustment {
  /** Why the call is not made, for the model. */
  refusal?: string | undefined;
}

/** What the model should have with its next request. */
export interface Context {
  /** Sent once, and again when the text changes. */
  standing?: Fragment[];
  /** Sent as they are. */
  news?: Fragment[];
  /** Present if this brings the model up to date with the state: the derived flags that it now knows. */
  stateFlags?: string[];
}

/** How a feature takes part in one turn. The loop calls each set in order. */
export interface Callbacks {
  /** Before each request. Their order is part of what providers cache, so it must not change. */
  tools?(): Tool[] | Promise<Tool[]>;
  /** Before each request, under the log's lock. `fresh` is for the turn's first, and the first after a compaction. */
  context?(request: { fresh: boolean }): Context | Promise<Context>;
  /** A refusal, given or thrown, ends the call: later callbacks do not hear of it. */
  beforeTool?(use: ToolUse): Verdict | undefined | Promise<Verdict | undefined>;
  /** For every call that its `beforeTool` let pass, whatever came of it. What it returns is added to the output. */
  afterTool?(use: ToolUse, outcome: Outcome): string[] | undefined | Promise<string[] | undefined>;
  /** The history is about to lose its old outputs, or to become a summary. */
  beforeCompaction?(): Promise<void>;
  /** The model has answered. Given a fragment, it gets that and goes on. */
  beforeEnd?(): Promise<Fragment | undefined>;
  /** However the turn ends, before its end is written. What it returns is written with that. */
  afterTurn?(): Promise<{ finish: Finish } | void>;
}
