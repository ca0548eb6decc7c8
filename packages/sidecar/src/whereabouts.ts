import { existsSync } from 'node:fs';
import { clip } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { ConversationCache } from './conversation-cache.js';
import type { HostEvent } from './host-event.js';

/** More than the ledger keeps of a request. */
const MAX_REQUEST_LENGTH = 20_000;

interface Known {
  /** Where its last prompt was given. */
  folder: string;
  /** The worktrees in which its turn has been. */
  roots: string[];
  request?: { turnId: string; text: string } | undefined;
}

/** Where a conversation works. One turn may pass through several worktrees, and each of them has its own thread. */
export class Whereabouts {
  readonly #cache: ConversationCache<Known>;
  #known: Known | undefined;

  constructor(
    home: Home,
    private readonly event: HostEvent,
  ) {
    this.#cache = new ConversationCache(home, event.session_id, 'where');
    this.#known = this.#cache.read();
  }

  /** For a call: Codex gives the command's own folder as its `cwd`, and that may be anywhere. */
  get folder(): string | undefined {
    const folder = this.event.tool_name ? this.#known?.folder : undefined;
    return folder && existsSync(folder) ? folder : undefined;
  }

  /** What the user asked for in this turn, if it is the user's. */
  get request(): Known['request'] {
    const { request } = this.#known ?? {};
    return (this.event.turn_id ?? request?.turnId) === request?.turnId ? request : undefined;
  }

  others(root: string): string[] {
    return this.#known?.roots.filter((other) => other !== root && existsSync(other)) ?? [];
  }

  /** Notes a prompt. A steer keeps the worktrees of its turn. */
  prompted(root: string, request: Known['request']): void {
    const roots = [...(this.request && this.event.turn_id ? this.others(root) : []), root];
    const asked = request && { turnId: request.turnId, text: clip(request.text, MAX_REQUEST_LENGTH) };
    this.#write({ folder: root, roots, request: asked ?? this.request });
  }

  /** Whether the turn has only now come to this worktree. A subagent's own is no part of the turn. */
  arrives(root: string): boolean {
    if (!this.#known || this.event.agent_id || this.#known.roots.includes(root)) return false;
    this.#write({ ...this.#known, roots: [...this.#known.roots, root] });
    return true;
  }

  #write(known: Known): void {
    this.#known = known;
    this.#cache.write(known);
  }
}

export const OWN_TOOLS = 'mcp__epiphany__';

/** The worktree that a call of one of our tools is for. The MCP server stays where the host started it, and cannot tell. */
export const worktreeOfCall = (home: Home, callId: string): ConversationCache<string> =>
  new ConversationCache(home, callId, 'call');
