import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import type { Readable } from 'node:stream';
import { EpiphanyError } from '@epiphany/protocol';
import { messageOf } from '../exit.js';

const MAX_INPUT_MB = 16;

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

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = text.includes('\0') ? 'it looks like UTF-16. Save it as UTF-8.' : messageOf(error);
    throw new EpiphanyError('invalidParams', `${name} is not valid JSON: ${cause}`);
  }
}

export async function readJsonFile(path: string): Promise<unknown> {
  const text = await readText(createReadStream(path), path).catch((error: unknown) => {
    throw new EpiphanyError('invalidParams', `Cannot read ${path}: ${messageOf(error)}`);
  });
  return parseJson(text, path);
}

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

export async function confirm(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  // Ctrl+C and Ctrl+D reject on some versions of Node, and only close on others.
  const answer = await Promise.race([prompt.question(`${question} [y/N] `).catch(() => ''), closed]);
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}
