import type { AppServerClient, Params, Thread } from '@epiphany/app-server-protocol';
import type { ApprovalPolicy, EpiphanyThreadState, SandboxMode } from '@epiphany/protocol';
import { type Command, Option } from 'commander';

// What the chat and `exec` share: the options of a thread, and its first update.

export interface ThreadOptions {
  model?: string;
  provider?: string;
  sandbox?: SandboxMode;
  askForApproval?: ApprovalPolicy;
  plain?: boolean;
  enforce?: boolean;
}

const SANDBOXES: SandboxMode[] = ['read-only', 'workspace-write', 'danger-full-access'];
const APPROVALS: ApprovalPolicy[] = ['untrusted', 'on-failure', 'on-request', 'never'];

export const sandboxOption = () => new Option('-s, --sandbox <mode>', 'what commands may touch').choices(SANDBOXES);

export const addThreadOptions = (command: Command): Command =>
  command
    .option('-m, --model <name>', 'the model')
    .option('--provider <id>', "the model's provider: a built-in one, or one from config.toml")
    .addOption(sandboxOption())
    .addOption(new Option('-a, --ask-for-approval <policy>', 'when a command needs approval').choices(APPROVALS))
    .addOption(new Option('--plain', 'start a thread with no state, map or snapshots').conflicts('enforce'))
    .option('--enforce', 'refuse edits that no stated intent covers');

export const settingsOf = (options: ThreadOptions) =>
  ({
    model: options.model,
    modelProvider: options.provider,
    sandbox: options.sandbox,
    approvalPolicy: options.askForApproval,
  }) satisfies Params<'thread/start'>;

/** Gives a new thread its state, where no map did, and applies `--enforce`. Returns the state that results. */
export async function activate(
  client: AppServerClient,
  thread: Pick<Thread, 'id' | 'epiphanyState'>,
  { plain, enforce }: ThreadOptions,
): Promise<EpiphanyThreadState | undefined> {
  const state = thread.epiphanyState;
  if (enforce ? state?.mode?.name === 'enforce' : plain || state) return state;
  const threadId = thread.id;
  const { epiphanyState } = await (enforce
    ? client.request('thread/epiphany/update', { threadId, patch: { mode: { name: 'enforce' } } })
    : client.request('thread/epiphany/activate', { threadId }));
  return epiphanyState ?? undefined;
}
