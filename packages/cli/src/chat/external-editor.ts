import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';

/** Lets the user rewrite a text in `$VISUAL` or `$EDITOR`. The caller must have given up the terminal. */
export async function editText(text: string): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const folder = await mkdtemp(join(tmpdir(), 'epiphany-'));
  const file = join(folder, 'message.md');
  try {
    await writeFile(file, text);
    // The variable is shell text, such as `code --wait`, as it is for git.
    const [code] = await once(spawn('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' }), 'exit');
    if (code !== 0) {
      const cause =
        code === 127 ? 'was not found. Set EDITOR' : `ended with ${code === null ? 'a signal' : `code ${code}`}`;
      throw new EpiphanyError('interrupted', `The editor "${editor}" ${cause}. Your message is as it was.`);
    }
    return new TextDecoder()
      .decode(await readFile(file))
      .replaceAll('\r\n', '\n')
      .trimEnd();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
