import { realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { type AppServerClient, hasCode, type Params, type Result } from '@epiphany/app-server-protocol';
import { EpiphanyError, isObject, messageOf, shellWord, type Turn } from '@epiphany/protocol';
import { Home } from '@epiphany/rollout';
import { canWrite } from '@epiphany/sandbox';
import { exitCodes } from '../exit.js';
import { argumentOrStdin, pipedInput, readJsonFile } from '../terminal/input.js';
import { printError, printNote, printWarning } from '../terminal/output.js';
import { onProposedRule } from '../threads/rules.js';
import type { ThreadOptions } from '../threads/settings.js';
import { interruptOnSignal, whyEnded } from './ending.js';
import { reportAsJson } from './json-events.js';
import { reportAsText } from './progress.js';
import { explainRefusals } from './refusals.js';

export interface ExecOptions extends ThreadOptions {
  json?: boolean;
  image?: string[];
  addDir?: string[];
  outputSchema?: string;
  outputLastMessage?: string;
  ephemeral?: boolean;
  stdin?: boolean;
}

type Request = Pick<Params<'turn/start'>, 'input' | 'outputSchema'>;

function existing(path: string, kind: 'file' | 'folder'): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (kind === 'file' ? stats?.isFile() : stats?.isDirectory()) return resolve(path);
  throw new EpiphanyError('notFound', `There is no ${kind} ${path}.`);
}

async function readSchema(path: string): Promise<Record<string, unknown>> {
  const schema = await readJsonFile(path);
  if (isObject(schema)) return schema;
  throw new EpiphanyError('invalidParams', `${path} must hold a JSON Schema, which is an object.`);
}

function refuseUnwritable(folder: string): void {
  const flags = { networkAccess: false, excludeSlashTmp: false, excludeTmpdirEnvVar: false };
  const policy = { type: 'workspaceWrite' as const, writableRoots: [folder], ...flags };
  if (canWrite(policy, process.cwd(), realpathSync(folder), [new Home().root])) return;
  throw new EpiphanyError(
    'invalidParams',
    `${folder} cannot be made writable: it is in Epiphany's home, or behind a link in the workspace. For a link, name its target.`,
  );
}

async function readPrompt(argument: string | undefined, { stdin }: ExecOptions): Promise<string> {
  const prompt = await argumentOrStdin(argument, 'prompt');
  const piped = argument === undefined || argument === '-' ? '' : await pipedInput({ wait: stdin === true });
  return piped.trim()
    ? `${prompt}\n\n<stdin>\n${piped.replace(/\n$/, '').replaceAll('</stdin>', '<\\/stdin>')}\n</stdin>`
    : prompt;
}

/** Reads and checks all the input first, so that a mistake in it leaves no thread behind. */
export async function readRequest(prompt: string | undefined, options: ExecOptions): Promise<Request> {
  for (const folder of options.addDir ?? []) refuseUnwritable(existing(folder, 'folder'));
  if (options.outputLastMessage) existing(dirname(options.outputLastMessage), 'folder');
  const images = (options.image ?? []).map((path) => ({ type: 'localImage' as const, path: existing(path, 'file') }));
  return {
    input: [{ type: 'text', text: await readPrompt(prompt, options) }, ...images],
    outputSchema: options.outputSchema ? await readSchema(options.outputSchema) : undefined,
  };
}

async function withCommandExpanded(
  client: AppServerClient,
  cwd: string,
  input: Request['input'],
): Promise<Request['input']> {
  const [first, ...rest] = input;
  if (first?.type !== 'text' || !first.text.startsWith('/')) return input;
  const { text } = await client.request('workspace/epiphany/expand', { cwd, text: first.text });
  return text === null ? input : [{ type: 'text', text }, ...rest];
}

/** Runs the request on a loaded thread, reports it, and sets the exit code. */
export async function runTurn(
  client: AppServerClient,
  loaded: Result<'thread/start'>,
  request: Request,
  options: ExecOptions,
): Promise<void> {
  const { sandbox } = loaded;
  const threadId = loaded.thread.id;
  const sandboxPolicy =
    options.addDir && sandbox.type === 'workspaceWrite'
      ? { ...sandbox, writableRoots: [...sandbox.writableRoots, ...options.addDir.map((folder) => resolve(folder))] }
      : undefined;
  if (options.addDir && sandbox.type === 'readOnly') printWarning('--add-dir has no effect in the read-only sandbox.');

  explainRefusals(client, loaded);
  onProposedRule(client, ({ description }) =>
    printNote(`Kept as a rule of this thread. For the project: epiphany pin ${shellWord(description)}`),
  );
  const finishReport = options.json ? reportAsJson(client, threadId) : reportAsText(client, loaded);
  let answer = '';
  client.on('item/completed', ({ item }) => {
    if (item.type === 'agentMessage') answer = item.text;
  });
  const completed = new Promise<Turn>((done) => client.on('turn/completed', ({ turn }) => done(turn)));

  const input = await withCommandExpanded(client, loaded.cwd, request.input);
  // Already now, since hooks may hold the message up.
  interruptOnSignal(client, threadId);
  try {
    await client.request('turn/start', { threadId, sandboxPolicy, ...request, input });
  } catch (error) {
    if (!hasCode(error, 'interrupted')) throw error;
    printError(messageOf(error));
    process.exitCode = exitCodes.interrupted;
    return;
  }
  const turn = await completed;
  // What the turn left running would end with this process, and is reported first.
  await client.request('thread/backgroundTerminals/clean', { threadId });
  finishReport(turn);

  if (turn.status === 'completed') {
    if (options.outputLastMessage) await writeFile(options.outputLastMessage, answer);
    if (turn.finish?.brokenRuleIds.length) process.exitCode = exitCodes.negative;
  } else {
    printError(whyEnded(turn));
    process.exitCode = turn.status === 'failed' ? exitCodes.negative : exitCodes.interrupted;
  }
}
