import type { Extension, Harness } from '@epiphany/core';
import { ThreadHooks } from '@epiphany/hooks';
import { clip, EpiphanyError, textOf, type UserInput } from '@epiphany/protocol';
import { commandEnvironment } from '@epiphany/sandbox';
import { environmentRules, type Hook, usersHooks } from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';

/** Gives each loaded thread its hooks, and tells its clients what of the project's set-up is not in force. */
export class UserHooks {
  readonly #threads = new Map<Thread, ThreadHooks>();
  /** Whether the message that is being judged starts or ends plan mode. */
  readonly #comingMode = new WeakMap<Thread, boolean | null | undefined>();

  constructor(private readonly harness: () => Harness) {}

  readonly extension: Extension = (thread, { id, kind, signal, byUser, allow }) =>
    byUser
      ? undefined
      : this.#of(thread).callbacks({
          id,
          signal,
          isRequest: kind === 'user' && !thread.view.meta.agent,
          lastMessage: () => thread.view.conversation.history.findLast((item) => item.type === 'assistant')?.text,
          halt: () => thread.runner.turn?.abort(),
          async ask(question, { itemId }, { tool_name: tool, tool_input: args }) {
            // With full access that policy would let it pass.
            if (thread.settings.approvalPolicy === 'never')
              throw new EpiphanyError('notApproved', `${question} The approval policy is "never".`);
            await allow(
              { type: 'remote', server: 'hook', tool, args, readOnly: true, asking: 'always', question },
              itemId,
            );
          },
        });

  /** Calls `send` unless a hook blocks the message. */
  submit<T>(
    thread: Thread,
    content: readonly UserInput[],
    send: () => Promise<T>,
    planning?: boolean | null,
  ): Promise<T> {
    // What has been trusted since the last turn holds for these hooks too.
    if (!thread.runner.turn) thread.reloadConfig();
    this.#comingMode.set(thread, planning);
    return this.#of(thread)
      .submit(textOf({ content }), send)
      .finally(() => this.#comingMode.delete(thread));
  }

  /** Stops the hooks that a message waits for, unless `turnId` names a turn that is not running. */
  interrupt(threadId: string, turnId: unknown): void {
    const thread = this.harness().sessions.get(threadId);
    if (thread && (turnId === '' || turnId === thread.runner.turn?.id)) this.#threads.get(thread)?.interrupt();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#threads.values()].map((hooks) => hooks.close()));
  }

  #hooksOf(thread: Thread): Hook[] {
    const { config, home } = this.harness();
    const { hooks, wishes, problems, unsupported } = config.project(thread.cwd);
    for (const problem of problems) thread.warnOnce(problem);
    const skipped = wishes.filter(({ answer }) => answer !== 'trusted').map(({ kind, name }) => `${kind} ${name}`);
    if (skipped.length > 0) {
      const names = clip([...new Set(skipped)].join(', '), 500);
      thread.warnOnce(
        `Skipped, since this project is not trusted with them: ${names}. \`epiphany trust\` shows and allows them.`,
      );
    }
    const denials = unsupported.flatMap(({ names }) => names.filter((name) => name.startsWith('permissions.deny ')));
    if (denials.length > 0)
      thread.warnOnce(`Epiphany does not enforce ${clip(denials.join(', '), 300)}. A PreToolUse hook can.`);
    const own = usersHooks(home.root, thread.workspace.top);
    for (const { file, names } of own.unsupported)
      thread.warnOnce(`Not run, of ${file}: ${clip(names.join(', '), 300)}.`);
    return [...own.hooks, ...hooks];
  }

  #of(thread: Thread): ThreadHooks {
    const known = this.#threads.get(thread);
    if (known) return known;
    for (const [other, hooks] of this.#threads) {
      if (this.harness().sessions.get(other.id) === other) continue;
      this.#threads.delete(other);
      void hooks.close();
    }
    const hooks = new ThreadHooks({
      hooks: () => this.#hooksOf(thread),
      facts: () => ({
        session_id: thread.id,
        transcript_path: thread.log.rollout.path,
        cwd: thread.cwd,
        model: thread.settings.model,
        permission_mode: (this.#comingMode.get(thread) ?? thread.settings.planning) ? 'plan' : 'default',
      }),
      env: () => commandEnvironment(process.env, environmentRules(thread.config), false).env,
      isResumed: thread.view.conversation.history.length > 0,
      isPlanning: () => thread.settings.planning,
      mask: (text) => thread.masks.mask(text),
      warn: (message) => thread.warn(message),
    });
    this.#threads.set(thread, hooks);
    return hooks;
  }
}
