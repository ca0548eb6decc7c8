import { relative } from 'node:path';
import { type ApprovalDecision, type ApprovalRequest, DECLINED, type Effect, EpiphanyError } from '@epiphany/protocol';
import { canWrite, splitCommands } from '@epiphany/sandbox';
import type { Thread } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import { type Grant, prefixesFor, readGrants, storeGrants, uncovered } from './grants.js';
import { isHarmless } from './harmless.js';

/** Asks the user. Resolves with undefined if there is nobody to ask. */
export type Approver = (
  request: ApprovalRequest,
  signal: AbortSignal | undefined,
) => Promise<ApprovalDecision | undefined>;

type Of<Type extends Effect['type']> = Extract<Effect, { type: Type }>;

/** The item that a question is about, and what withdraws it. */
interface Occasion {
  itemId: string;
  signal?: AbortSignal | undefined;
}

/** What the user has allowed for one thread. It lasts as long as the process, however often the thread is loaded. */
export interface Leave {
  grants: Grant[];
  /** With whether the leave reaches outside the sandbox, since a path can become a link to there. */
  paths: Map<string, boolean>;
}

/** Returns what gives each thread its own, the same every time. */
export function keepLeave(): (threadId: string) => Leave {
  const kept = new Map<string, Leave>();
  return (threadId) => {
    const leave = kept.get(threadId) ?? { grants: [], paths: new Map() };
    kept.set(threadId, leave);
    return leave;
  };
}

/** Decides what a thread may do by itself, and asks the user for the rest. A refusal is a `notApproved` error. */
export class Approvals {
  approver: Approver | undefined;
  readonly #grants: Leave['grants'];
  readonly #grantedPaths: Leave['paths'];

  constructor(
    private readonly thread: Pick<
      Thread,
      'view' | 'cwd' | 'settings' | 'workspace' | 'commands' | 'runner' | 'warnOnce'
    >,
    leave: Leave,
  ) {
    ({ grants: this.#grants, paths: this.#grantedPaths } = leave);
  }

  /** Resolves if the effect is allowed, by the thread's settings or by the user. */
  async allow(effect: Effect | undefined, occasion: Occasion): Promise<void> {
    if (effect?.type === 'command') await this.#forCommand(effect, occasion);
    else if (effect?.type === 'edit') await this.#forEdit(effect, occasion);
    else if (effect?.type === 'remote') await this.#forTool(effect, occasion);
  }

  async #forCommand(effect: Of<'command'>, occasion: Occasion): Promise<void> {
    const { settings, cwd } = this.thread;
    const mustAsk =
      effect.escalation !== undefined || (settings.approvalPolicy === 'untrusted' && !(await isHarmless(effect, cwd)));
    if (mustAsk) await this.#approveCommand(effect, occasion);
  }

  async #forEdit({ paths }: Of<'edit'>, { itemId, signal }: Occasion): Promise<void> {
    const { sandbox, approvalPolicy, cwd } = this.thread.settings;
    const outside = paths.filter((path) => !canWrite(sandbox, cwd, path, this.thread.commands.protectedPaths));
    const isAllowed = (path: string): boolean =>
      outside.includes(path)
        ? this.#grantedPaths.get(path) === true
        : approvalPolicy !== 'untrusted' || this.#grantedPaths.has(path);
    if (paths.every(isAllowed)) return;
    const reason = outside[0] ? `The sandbox does not allow writing to ${outside[0]}.` : null;
    const decision = await this.#ask({ type: 'patch', turnId: this.#turnId, itemId, reason }, signal);
    if (decision === 'acceptForSession') for (const path of paths) this.#grantedPaths.set(path, outside.includes(path));
  }

  async #forTool({ server, tool, args, asking, question }: Of<'remote'>, { itemId, signal }: Occasion): Promise<void> {
    const { sandbox, approvalPolicy } = this.thread.settings;
    // Such a thread could do the same with a command.
    if (asking === 'never' || (approvalPolicy === 'never' && sandbox.type === 'dangerFullAccess')) return;
    const { file } = this.#project();
    const canRemember = asking === 'untilAllowed';
    const isGranted = (grant: Grant): boolean => 'tool' in grant && grant.server === server && grant.tool === tool;
    if (canRemember && [...this.#grants, ...this.#stored(file)].some(isGranted)) return;
    const decision = await this.#ask(
      {
        type: 'tool',
        turnId: this.#turnId,
        itemId,
        reason: question ?? null,
        server,
        tool,
        arguments: args,
        canRemember,
      },
      signal,
    );
    if (!canRemember || typeof decision !== 'object' || !('acceptAndRemember' in decision)) return;
    if (decision.acceptAndRemember.scope === 'project') storeGrants(file, [{ server, tool }]);
    else this.#grants.push({ server, tool });
  }

  get #turnId(): string {
    return this.thread.view.openTurn?.id ?? '';
  }

  /** Where the project's grants are kept: in the home, since a repository could bring its own. */
  #project(): { root: string; file: string } {
    const { home, top, projectId } = this.thread.workspace;
    return { root: top, file: home.path('projects', projectId, 'approvals.jsonl') };
  }

  #stored(file: string): Grant[] {
    return readGrants(file, (message) => this.thread.warnOnce(message));
  }

  async #approveCommand(
    { run: { command, cwd }, prefix, escalation }: Of<'command'>,
    { itemId, signal }: Occasion,
  ): Promise<void> {
    const [unconfined, reason] = [escalation !== undefined, escalation ?? null];
    const { root, file } = this.#project();
    // From the project's top, so that the grant holds in another worktree.
    const folder = relative(root, realPath(cwd)) || '.';
    const inProject = folder.split('/')[0] !== '..';
    const grants = [...this.#grants, ...(inProject ? this.#stored(file) : [])].filter(
      (grant) => 'unconfined' in grant && (grant.unconfined || !unconfined),
    );
    // No earlier leave covers a write to what a rule protects.
    if (unconfined && (await this.thread.commands.protection.refusalOfCommand({ command, cwd }))) grants.length = 0;
    const exact = { command, cwd, unconfined };
    if (grants.some((grant) => 'command' in grant && grant.command === command && [cwd, folder].includes(grant.cwd)))
      return;
    // A prefix vouches only for plain commands, and must vouch for each of them.
    const parts = (await splitCommands(command)) ?? [];
    const open = uncovered(parts, grants);
    if (parts.length > 0 && open.length === 0) return;

    const proposedPrefixes = prefixesFor(open, prefix);
    const decision = await this.#ask(
      {
        type: 'command',
        turnId: this.#turnId,
        itemId,
        command,
        cwd,
        reason,
        outsideSandbox: unconfined || this.thread.settings.sandbox.type === 'dangerFullAccess',
        proposedPrefix: proposedPrefixes[0] ?? null,
        proposedPrefixes,
      },
      signal,
    );
    if (decision === 'acceptForSession') this.#grants.push(exact);
    if (typeof decision !== 'object') return;
    if ('acceptWithExecpolicyAmendment' in decision) {
      this.#grants.push({ prefix: decision.acceptWithExecpolicyAmendment.execpolicy_amendment, unconfined });
      return;
    }
    const byPrefix = proposedPrefixes.map((words) => ({ prefix: words, unconfined }));
    if (decision.acceptAndRemember.scope === 'project' && inProject)
      storeGrants(file, byPrefix.length > 0 ? byPrefix : [{ ...exact, cwd: folder }]);
    else this.#grants.push(...(byPrefix.length > 0 ? byPrefix : [exact]));
  }

  async #ask(request: ApprovalRequest, signal: AbortSignal | undefined): Promise<ApprovalDecision> {
    const refuse = (why: string): EpiphanyError =>
      new EpiphanyError('notApproved', [request.reason?.replace(/(?<![.?!])$/, '.'), why].filter(Boolean).join(' '));
    if (this.thread.settings.approvalPolicy === 'never')
      throw refuse('It needs approval, and the approval policy is "never".');
    const decision = await this.approver?.(request, signal);
    signal?.throwIfAborted();
    if (decision === undefined)
      throw refuse('It needs approval, and there is nobody to ask. Say in your answer what is left undone.');
    if (decision === 'cancel') this.thread.runner.turn?.abort();
    if (decision === 'cancel' || decision === 'decline') throw new EpiphanyError('notApproved', DECLINED);
    return decision;
  }
}
