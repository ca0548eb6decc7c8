import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { foldPath } from '../indexing/paths.js';

/** A file that a text names: in a stack trace, a link or an import. */
export interface Mention {
  /** Folded, with the file's own name last. */
  parts: string[];
  line: number | undefined;
}

const MAX_MENTIONS = 400;
/** The frames nearest the error are the likeliest to hold its cause. */
const FRAME_WEIGHTS = [1, 0.9, 0.8, 0.7];
const OUTER_FRAME_WEIGHT = 0.6;

// Names joined by slashes, dots or double colons; then a line, as in `:12`, `", line 12`, `(12)` or `#L12`,
// or IPython's arrow a few lines down.
const QUALIFIED =
  /([\p{L}\p{M}\p{N}_+-]+(?:(?:[/\\.]+|::)[\p{L}\p{M}\p{N}_+-]+)*)(?:(?::|"?,? (?:on )?line |:line |\(|#L)(\d{1,7})|(?<=\.py) in(?= .{1,200}\r?\n(?:.{0,200}\r?\n){0,6}?-{1,4}> *(\d{1,7})))?/gu;
/** Python prints the innermost frame last. So does pytest, without saying so. */
const INNERMOST_LAST = /most recent call last|\.py:\d+: (in \w|\w*Error\b)/;

/** The frames of a stack trace come innermost first. */
export function findMentions(text: string): Mention[] {
  const mentions = new Map<string, Mention>();
  const found = [...text.matchAll(QUALIFIED)];
  if (INNERMOST_LAST.test(text)) found.reverse();
  for (const [, name = '', after, arrow] of found) {
    const line = after ?? arrow;
    const parts = foldPath(name).split(/[/\\.]+|::/);
    if (parts.length < 2 || mentions.size >= MAX_MENTIONS) continue;
    const key = parts.join('/');
    mentions.set(key, { parts: parts.slice(-12), line: mentions.get(key)?.line ?? (line ? Number(line) : undefined) });
  }
  return [...mentions.values()];
}

/** How sure it is, from 0 to 1, that `parts[at]` means this file; more where more of its folders agree. */
function certainty(file: IndexedFile, parts: string[], at: number): number {
  const folders = file.foldedPath.split('/');
  const [title, ...extensions] = (folders.pop() ?? '').split('.');
  // An index file was found by its folder's name.
  if (title !== parts[at]) folders.pop();
  let agreed = 0;
  while (agreed < at && folders.at(-1 - agreed) === parts[at - 1 - agreed]) agreed++;

  const isFileName = title === parts[at] && extensions.length > 0 && extensions.join() === parts.slice(at + 1).join();
  // The same name in another folder is often some library's file.
  const isElsewhere = agreed === 0 && at > 0 && folders.length > 0;
  if (isFileName) return isElsewhere ? 0.3 : 0.9 + agreed / 100;
  return Math.min(agreed, 2) * 0.25 + agreed / 100;
}

export interface Mentioned {
  /** From 0 to 1. */
  strength: number;
  line: number | undefined;
}

/** By id. A mention is shared among the files that fit it equally well. */
export function resolveMentions(corpus: Corpus, mentions: Mention[]): Map<number, Mentioned> {
  const mentioned = new Map<number, Mentioned>();
  const byTitle = new Map<string, IndexedFile[]>();
  let frames = 0;
  for (const { parts, line } of mentions) {
    let best: IndexedFile[] = [];
    let most = 0;
    parts.forEach((part, at) => {
      const files = byTitle.get(part) ?? corpus.filesWith('title', part);
      byTitle.set(part, files);
      for (const file of files) {
        const fit = certainty(file, parts, at);
        if (fit > most) [best, most] = [[], fit];
        if (fit === most && fit > 0) best.push(file);
      }
    });
    const isFrame = line !== undefined && most > 0.5;
    const nearness = isFrame ? (FRAME_WEIGHTS[frames++] ?? OUTER_FRAME_WEIGHT) : 1;
    const strength = (most * nearness) / Math.sqrt(best.length);
    for (const { id } of best) {
      const known = mentioned.get(id);
      mentioned.set(id, {
        strength: Math.max(strength, known?.strength ?? 0),
        line: known?.line ?? (isFrame ? line : undefined),
      });
    }
  }
  return mentioned;
}
