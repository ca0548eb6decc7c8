import { once } from 'node:events';
import { createReadStream, fstatSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import type { Readable } from 'node:stream';
import { EpiphanyError, messageOf, repeatedKeyIn } from '@epiphany/protocol';
import { printWarning } from './output.js';

const MAX_INPUT_MB = 16;
/** A shell's pipe has a program at its other end, which may be slow to start. */
const PIPE_WAIT_SECONDS = 5;
const SOCKET_WAIT_SECONDS = 2;
const NOTICE_AFTER_MS = 3000;

async function readText(stream: Readable, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer> /* no encoding is set */) {
    size += chunk.length;
    if (size > MAX_INPUT_MB * 2 ** 20) throw new EpiphanyError('limitExceeded', `${name} is over ${MAX_INPUT_MB} MB.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** What was piped in. A terminal counts as empty, so that a forgotten argument gives an error and not a silent wait. */
export const readStdin = async (): Promise<string> => (process.stdin.isTTY ? '' : readText(process.stdin, 'The input'));

/** The argument or, if there is none or it is `-`, what was piped in. */
export async function argumentOrStdin(argument: string | undefined, what: string): Promise<string> {
  const text = argument === undefined || argument === '-' ? await readStdin() : argument;
  if (text.trim()) return text;
  throw new EpiphanyError('invalidParams', `The ${what} is empty. Give it as an argument, or on stdin.`);
}

/**
 * What was piped in beside an argument. Programs often leave an input open that they never write to, so unless told
 * to `wait`, it gives up with a warning on one that stays silent.
 */
export async function pipedInput({ wait }: { wait: boolean }): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY || wait) return readStdin();
  const seconds = fstatSync(0).isFIFO() ? PIPE_WAIT_SECONDS : SOCKET_WAIT_SECONDS;
  const spoke = await once(stdin, 'readable', { signal: AbortSignal.timeout(seconds * 1000) }).then(
    () => true,
    () => false,
  );
  if (spoke) {
    const notice = setTimeout(printWarning, NOTICE_AFTER_MS, 'Waiting for stdin to end. </dev/null leaves it out.');
    return readStdin().finally(() => clearTimeout(notice));
  }
  stdin.destroy();
  printWarning(
    `Nothing came on stdin within ${seconds} s, so it is not read. --stdin waits for it, and </dev/null skips the wait.`,
  );
  return '';
}

export function parseJson(text: string, name: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = text.includes('\0') ? 'it looks like UTF-16. Save it as UTF-8.' : messageOf(error);
    throw new EpiphanyError('invalidParams', `${name} is not valid JSON: ${cause}`);
  }
  const repeated = repeatedKeyIn(text);
  if (!repeated) return value;
  throw new EpiphanyError(
    'invalidParams',
    `${name}, line ${repeated.line}: the key ${JSON.stringify(repeated.key)} is repeated. Keep one.`,
  );
}

export async function readJsonFile(path: string): Promise<unknown> {
  const text = await readText(createReadStream(path), path).catch((error: unknown) => {
    throw new EpiphanyError('invalidParams', `Cannot read ${path}: ${messageOf(error)}`);
  });
  return parseJson(text, path);
}

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** `y` for yes, `a` for all, and nothing for any other answer. */
export async function askLetter(question: string): Promise<string> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  // Ctrl+C and Ctrl+D reject on some versions of Node, and only close on others.
  const answer = await Promise.race([prompt.question(`${question} `).catch(() => ''), closed]);
  prompt.close();
  return /^(y|yes|a|all)$/i.exec(answer.trim())?.[0][0]?.toLowerCase() ?? '';
}

export const confirm = async (question: string): Promise<boolean> => (await askLetter(`${question} [y/N]`)) === 'y';
