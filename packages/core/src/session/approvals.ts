import { type ApprovalDecision, type ApprovalRequest, EpiphanyError, type SandboxPolicy } from '@epiphany/protocol';
import { canWrite, isReadOnlyCommand, sandboxStatus, splitCommands } from '@epiphany/sandbox';
import { v7 as newId } from 'uuid';
import type { Session } from './session.js';

/** Asks the user. Resolves with undefined if there is nobody to ask. */
export type Approver = (
  request: ApprovalRequest,
  signal: AbortSignal | undefined,
) => Promise<ApprovalDecision | undefined>;

export interface CommandRequest {
  command: string;
  cwd: string;
  login?: boolean;
  itemId?: string;
  /** Why the command has to run outside the sandbox, if it does. */
  escalation?: string;
  /** The words by which the user may approve such commands for the rest of the thread. */
  prefix?: string[];
  signal?: AbortSignal;
}

/** Leave that lasts while the thread is loaded: for one exact command in one folder, or for all that start with some words. */
type Grant = { unconfined: boolean } & ({ command: string; cwd: string } | { prefix: string[] });

const UNCONFINED: SandboxPolicy = { type: 'dangerFullAccess' };

const startsWith = (words: string[], prefix: string[]): boolean =>
  prefix.length > 0 && prefix.every((word, index) => words[index] === word);

/** A program and its subcommand. Cut after an option, as in `rm -rf` or `sh -c`, a prefix would allow anything. */
function prefixFor(words: string[], suggested: string[] | undefined): string[] {
  if (suggested && startsWith(words, suggested)) return suggested;
  return words[1]?.startsWith('-') ? words : words.slice(0, 2);
}

/** Decides what a thread may do by itself, and asks the user for the rest. A refusal is a `notApproved` error. */
export class Approvals {
  approver: Approver | undefined;
  readonly #grants: Grant[] = [];
  /** With whether the leave reaches outside the sandbox, since a path can become a link to there. */
  readonly #grantedPaths = new Map<string, boolean>();

  constructor(private readonly session: Session) {}

  /** The policy under which the command may run. */
  async forCommand(request: CommandRequest): Promise<SandboxPolicy> {
    const { sandbox, approvalPolicy } = this.session.settings;
    let reason: string | undefined;
    if (sandbox.type !== 'dangerFullAccess') {
      const status = await sandboxStatus();
      reason = status.available
        ? request.escalation
        : `There is no sandbox here (${status.reason}), so this would run unconfined.`;
    }
    const unconfined = reason !== undefined;
    // Another folder's git config, or the user's profile, can make any command run programs.
    const isHarmless = async (): Promise<boolean> =>
      !request.login && request.cwd === this.session.workspace.root && isReadOnlyCommand(request.command);
    const mustAsk = unconfined || (approvalPolicy === 'untrusted' && !(await isHarmless()));
    if (mustAsk) await this.#approveCommand(request, unconfined, reason ?? null);
    return unconfined ? UNCONFINED : sandbox;
  }

  async forPatch(paths: string[], itemId: string, signal: AbortSignal): Promise<void> {
    const { sandbox, approvalPolicy, cwd } = this.session.settings;
    const outside = paths.filter((path) => !canWrite(sandbox, cwd, path, this.session.commands.protectedPaths));
    const isAllowed = (path: string): boolean =>
      outside.includes(path)
        ? this.#grantedPaths.get(path) === true
        : approvalPolicy !== 'untrusted' || this.#grantedPaths.has(path);
    if (paths.every(isAllowed)) return;
    const reason = outside[0] ? `The sandbox does not allow writing to ${outside[0]}.` : null;
    const decision = await this.#ask({ type: 'patch', turnId: this.#turnId, itemId, reason }, signal);
    if (decision === 'acceptForSession') for (const path of paths) this.#grantedPaths.set(path, outside.includes(path));
  }

  get #turnId(): string {
    return this.session.view.openTurn?.id ?? '';
  }

  async #approveCommand(
    { command, cwd, itemId = newId(), prefix, signal }: CommandRequest,
    unconfined: boolean,
    reason: string | null,
  ): Promise<void> {
    const grants = this.#grants.filter((grant) => grant.unconfined || !unconfined);
    if (grants.some((grant) => 'command' in grant && grant.command === command && grant.cwd === cwd)) return;
    // A prefix vouches only for plain commands, and must vouch for each of them.
    const parts = await splitCommands(command);
    const isGranted = (words: string[]): boolean =>
      grants.some((grant) => 'prefix' in grant && startsWith(words, grant.prefix));
    if (parts?.length && parts.every(isGranted)) return;

    const open = parts?.find((words) => !isGranted(words));
    const proposedPrefix = open ? prefixFor(open, prefix) : null;
    const decision = await this.#ask(
      { type: 'command', turnId: this.#turnId, itemId, command, cwd, reason, proposedPrefix },
      signal,
    );
    if (decision === 'acceptForSession') this.#grants.push({ command, cwd, unconfined });
    else if (typeof decision === 'object') {
      this.#grants.push({ prefix: decision.acceptWithExecpolicyAmendment.execpolicy_amendment, unconfined });
    }
  }

  async #ask(request: ApprovalRequest, signal: AbortSignal | undefined): Promise<ApprovalDecision> {
    const refuse = (why: string): EpiphanyError =>
      new EpiphanyError('notApproved', [request.reason, why].filter(Boolean).join(' '));
    if (this.session.settings.approvalPolicy === 'never')
      throw refuse('It needs approval, and the approval policy is "never".');
    const decision = await this.approver?.(request, signal);
    signal?.throwIfAborted();
    if (decision === undefined) throw refuse('It needs approval, and there is nobody to ask.');
    if (decision === 'cancel') this.session.interrupt();
    if (decision === 'cancel' || decision === 'decline')
      throw new EpiphanyError('notApproved', 'The user declined it.');
    return decision;
  }
}
