import type { Corpus, IndexedFile } from '../engine/corpus.js';
import { foldPath, titleOf } from '../indexing/paths.js';

/** A file that a text names: in a stack trace, a link or an import. */
export interface Mention {
  /** Folded, with the file's own name last. */
  parts: string[];
  line: number | undefined;
}

const MAX_MENTIONS = 200;

// Names joined by slashes, dots or double colons; then a line, as in `:12`, `", line 12`, `(12)` or `#L12`.
const QUALIFIED =
  /([\p{L}\p{M}\p{N}_+-]+(?:(?:[/\\.]+|::)[\p{L}\p{M}\p{N}_+-]+)*)(?:(?::|"?,? (?:on )?line |:line |\(|#L)(\d{1,7}))?/gu;

export function findMentions(text: string): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const [, name = '', line] of text.matchAll(QUALIFIED)) {
    const parts = foldPath(name).split(/[/\\.]+|::/);
    if (parts.length < 2 || mentions.size >= MAX_MENTIONS) continue;
    const key = parts.join('/');
    mentions.set(key, { parts: parts.slice(-12), line: line ? Number(line) : mentions.get(key)?.line });
  }
  return [...mentions.values()];
}

/** How many of the parts around `parts[at]` agree with the file: its folders before, and its extension after. */
function agreement(file: IndexedFile, parts: string[], at: number): number {
  const folders = file.foldedPath.split('/');
  const [title, ...extensions] = (folders.pop() ?? '').split('.');
  // An index file was found by its folder's name.
  if (title !== parts[at]) folders.pop();
  let agreed = 0;
  while (agreed < at && folders.at(-1 - agreed) === parts[at - 1 - agreed]) agreed++;
  const named = title === parts[at] && extensions.length > 0 && extensions.join() === parts.slice(at + 1).join();
  return agreed + (named ? 1.5 : 0);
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
  for (const { parts, line } of mentions) {
    let best: IndexedFile[] = [];
    let most = 1;
    parts.forEach((part, at) => {
      const files = byTitle.get(part) ?? corpus.filesWith('title', titleOf(part));
      byTitle.set(part, files);
      for (const file of files) {
        const agreed = agreement(file, parts, at);
        if (agreed > most) [best, most] = [[], agreed];
        if (agreed === most) best.push(file);
      }
    });
    const strength = (most > 1 ? 1 : 0.4) / Math.sqrt(best.length);
    for (const { id } of best) {
      const known = mentioned.get(id);
      mentioned.set(id, { strength: Math.max(strength, known?.strength ?? 0), line: line ?? known?.line });
    }
  }
  return mentioned;
}
