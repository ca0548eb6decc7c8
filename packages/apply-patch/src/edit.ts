import { PatchError } from './errors.js';
import { reindenter } from './indentation.js';
import { LineFinder } from './line-finder.js';
import { locateHunk, type Placement } from './locate.js';
import type { Hunk } from './parse.js';
import { asBytes, refuseMixedEncodings, splitBom, takesUtf8 } from './text-file.js';

// Lines are matched as UTF-8, but copied as bytes.
const endingOf = (line: string | undefined): string | undefined =>
  line?.endsWith('\r\n') ? '\r\n' : line?.endsWith('\n') ? '\n' : undefined;

/** The content of a file after its hunks. `path` is for messages. */
export function applyHunks(content: Buffer, hunks: Hunk[], path: string): Buffer {
  if (hunks.length === 0) return content;
  const { bom, body } = splitBom(content, path);
  const isInUtf8 = takesUtf8(content);

  const source: string[] = body.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const finder = new LineFinder(content.toString('utf8', bom.length).split(/\r?\n/, source.length));

  // The last line borrows an ending while lines may come to follow it.
  const unterminated = source.length > 0 && !body.endsWith('\n');
  if (unterminated) source.push(`${source.pop()}${body.endsWith('\r') ? '\r\n' : (endingOf(source.at(-1)) ?? '\n')}`);

  const output: string[] = [];
  let cursor = 0;
  hunks.forEach((hunk, index) => {
    try {
      const added = hunk.lines.flatMap(({ sign, text }) => (sign === '+' ? text : []));
      if (!isInUtf8) refuseMixedEncodings(content, added.join(''));
      const placement = locateHunk(finder, hunk, cursor);
      output.push(source.slice(cursor, placement.start).join(''));
      const { text, end } = rewrite(source, finder.lines, placement, bom !== '');
      output.push(text);
      cursor = end;
    } catch (error) {
      if (!(error instanceof PatchError)) throw error;
      throw new PatchError(`Hunk ${index + 1} of ${path} does not apply: ${error.message}`);
    }
  });
  const edited = output.join('') + source.slice(cursor).join('');
  return Buffer.from(bom + (unterminated ? edited.replace(/\r?\n$/, '') : edited), 'latin1');
}

function rewrite(
  source: string[],
  texts: string[],
  { start, lines }: Placement,
  hasBom: boolean,
): { text: string; end: number } {
  const reindent = reindenter(
    lines.filter(({ sign }) => sign !== '+').map(({ text }, at) => [text, texts[start + at] ?? '']),
  );
  let end = start;
  let text = '';
  let replaced: [hunk: string, file: string] | undefined;
  for (const line of lines) {
    if (line.sign === '+') {
      // A model that saw the BOM may copy it into the new first line.
      const added = hasBom && start === 0 && text === '' ? line.text.replace(/^\ufeff/, '') : line.text;
      text += asBytes(reindent(added, replaced)) + (endingOf(source[Math.max(end - 1, 0)]) ?? '\n');
    } else {
      if (line.sign === ' ') text += source[end] ?? '';
      replaced = line.sign === '-' ? [line.text, texts[end] ?? ''] : undefined;
      end++;
    }
  }
  return { text, end };
}
