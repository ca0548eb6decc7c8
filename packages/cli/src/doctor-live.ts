import { randomInt } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AppServerClient } from '@epiphany/app-server-protocol';
import { messageOf, type ThreadItem, type TokenCounts, type Turn } from '@epiphany/protocol';
import type { Finding } from './doctor.js';
import { exitCodes, onStopSignal } from './exit.js';
import { count, dotted, oneLine } from './format/layout.js';
import { printWarning } from './terminal/output.js';

/** Each task takes two or three. A model that loops must not run up a bill. */
const MAX_RESPONSES = 8;

interface Outcome {
  items: ThreadItem[];
  answer: string;
}

/** A thread that keeps nothing, with a count of its tokens. */
class Trial {
  total: TokenCounts | undefined;
  #turn: { id?: string; items: ThreadItem[]; responses: number } = { items: [], responses: 0 };

  constructor(
    private readonly client: AppServerClient,
    private readonly threadId: string,
  ) {
    client.on('warning', ({ message, silentSeconds }) => silentSeconds !== 0 && printWarning(message));
    client.on('error', ({ error, willRetry }) => willRetry && printWarning(`${error.message} Trying again.`));
    client.on('item/completed', ({ item }) => this.#turn.items.push(item));
    client.on('thread/tokenUsage/updated', ({ tokenUsage, turnId }) => {
      this.total = tokenUsage.total;
      // It fails only if the turn has just ended by itself.
      if (++this.#turn.responses > MAX_RESPONSES)
        client.request('turn/interrupt', { threadId, turnId }).catch(() => {});
    });
  }

  ask(text: string): Promise<Outcome> {
    return this.#run(() =>
      this.client.request('turn/start', { threadId: this.threadId, input: [{ type: 'text', text }] }),
    );
  }

  compact(): Promise<Outcome> {
    return this.#run(() => this.client.request('thread/compact/start', { threadId: this.threadId }));
  }

  /** Throws if the turn fails. */
  async #run(start: () => Promise<unknown>): Promise<Outcome> {
    this.#turn = { items: [], responses: 0 };
    const ended = new Promise<Turn>((resolve) => this.client.on('turn/completed', ({ turn }) => resolve(turn)));
    await start();
    const { error, status } = await ended;
    if (error) throw new Error(error.message);
    const { items } = this.#turn;
    const said = items.findLast((item) => item.type === 'agentMessage')?.text ?? '';
    return { items, answer: status === 'interrupted' ? `(Stopped after ${MAX_RESPONSES} responses.)` : said };
  }
}

type Verdict = Pick<Finding, 'status' | 'detail'>;

const verdict = (passed: boolean, success: string, failure: string, { answer }: Outcome): Verdict =>
  passed
    ? { status: 'ok', detail: success }
    : { status: 'problem', detail: `${failure} It said: ${oneLine(answer, 120)}` };

/** Each is judged by what happened, and by numbers that a model cannot guess. */
function steps(trial: Trial, file: string, code: string): Record<string, () => Promise<Verdict>> {
  const ticket = String(randomInt(1000, 10_000));
  const recall = () => trial.ask('What is my ticket number? Use no tool.');
  return {
    async Tool() {
      const outcome = await trial.ask(
        `My ticket number is ${ticket}. Read note.txt with a tool, and tell me the code in it.`,
      );
      const called = outcome.items.some((item) => 'status' in item);
      const failure = called ? 'The model called a tool, but did not find the code.' : 'The model called no tool.';
      return verdict(outcome.answer.includes(code), 'The model read a file and used the result.', failure, outcome);
    },
    async Edit() {
      const outcome = await trial.ask('In note.txt, change the word draft to final. Change nothing else.');
      const edited = (await readFile(file, 'utf8').catch(() => '')).trim() === noteOf(code, 'final').trim();
      return verdict(edited, 'The file was changed as asked.', 'The file was not changed as asked.', outcome);
    },
    async Turns() {
      const outcome = await recall();
      const failure = 'The history was accepted, but the model did not recall its first turn.';
      return verdict(outcome.answer.includes(ticket), 'The model recalled its first turn.', failure, outcome);
    },
    async Cache() {
      const { cachedInputTokens = 0, inputTokens = 0 } = trial.total ?? {};
      return cachedInputTokens > 0
        ? {
            status: 'ok',
            detail: `${Math.round((100 * cachedInputTokens) / inputTokens)}% of the input came from the cache.`,
          }
        : { status: 'warning', detail: 'The server reported no cache hit. Some, such as Ollama, never report one.' };
    },
    async Compact() {
      const before = trial.total?.totalTokens;
      await trial.compact();
      // A thread outlives a refused request for a summary, with an outline in its place.
      if (before && trial.total?.totalTokens === before)
        return { status: 'problem', detail: 'The server refused to write a summary, so compactions will keep little.' };
      const outcome = await recall();
      const failure = 'The thread was compacted, but the model did not recall its first turn.';
      return verdict(outcome.answer.includes(ticket), 'The thread was compacted, and went on.', failure, outcome);
    },
  };
}

const noteOf = (code: string, status: string): string => `code: ${code}\nstatus: ${status}\n`;

/** Puts the configured model through a short piece of work, in a temporary folder. No MCP server is started. */
export async function* diagnoseLive(
  client: AppServerClient,
  mcpServers: readonly string[],
): AsyncGenerator<Finding & { tokens?: number }> {
  const cwd = await mkdtemp(join(tmpdir(), 'epiphany-doctor-'));
  const clearUp = () => rmSync(cwd, { recursive: true, force: true });
  onStopSignal(() => {
    clearUp();
    process.exit(exitCodes.interrupted);
  });
  try {
    const [file, code] = [join(cwd, 'note.txt'), String(randomInt(100_000, 1_000_000))];
    await writeFile(file, noteOf(code, 'draft'));
    const { thread, model, modelProvider } = await client.request('thread/start', {
      cwd,
      ephemeral: true,
      sandbox: 'workspace-write',
      approvalPolicy: 'never',
      config: { mcp_servers: Object.fromEntries(mcpServers.map((name) => [name, { enabled: false }])) },
    });
    const trial = new Trial(client, thread.id);
    for (const [name, step] of Object.entries(steps(trial, file, code))) {
      const before = trial.total?.totalTokens ?? 0;
      let failed = false;
      const { status, detail } = await step().catch((error: unknown): Verdict => {
        failed = true;
        return { status: 'problem', detail: messageOf(error) };
      });
      const tokens = (trial.total?.totalTokens ?? 0) - before;
      yield { name, status, detail: tokens > 0 ? `${detail} (${count(tokens, 'token')})` : detail, tokens };
      // The steps after a failed turn would only repeat its error.
      if (failed) break;
    }
    const { inputTokens = 0, outputTokens = 0, totalTokens: tokens = 0 } = trial.total ?? {};
    const spent = `${count(inputTokens, 'token')} in and ${count(outputTokens, 'token')} out`;
    yield { name: 'Spent', status: 'ok', detail: dotted(spent, model, modelProvider), tokens };
  } finally {
    clearUp();
  }
}
