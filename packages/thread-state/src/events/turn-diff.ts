import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { revertHunks, unifiedDiff } from '@epiphany/apply-patch';
import type { FileChange } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import { isDiffable, MAX_TEXT_BYTES } from '../workspace/diffs.js';

/** Null is no file, and undefined one that is not known or is no text. */
type Text = string | null | undefined;

interface Edited {
  /** Each leads from the text after one edit to the text before it, the latest first. */
  reverts: ((after: Text) => Text)[];
  before?: Text;
  diff: string;
}

function textNow(path: string): Text {
  const stats = attempt(() => statSync(path));
  if (!stats) return null;
  const bytes = stats.isFile() && stats.size <= MAX_TEXT_BYTES ? attempt(() => readFileSync(path)) : undefined;
  return bytes && isDiffable(bytes) ? bytes.toString() : undefined;
}

/** What all of a turn's edits come to. It goes by their items and the files, so any process can tell. */
export class TurnDiff {
  readonly #files = new Map<string, Edited>();

  /** Takes in one more edit, and returns the whole diff. `mask` is as it was for the items. */
  add(changes: readonly FileChange[], root: string, mask: (text: string) => string): string {
    const read = (path: string): Text => {
      const text = textNow(path);
      return text && mask(text);
    };
    const note = (path: string, revert: Edited['reverts'][number]): void => {
      const file = this.#files.get(path) ?? { reverts: [], diff: '' };
      this.#files.set(path, file);
      file.reverts.unshift(revert);
      const after = read(path);
      const before = file.reverts.reduce<Text>((text, step) => step(text), after);
      // A command may since have rewritten the lines of an earlier edit.
      if (before !== undefined) file.before = before;
      if (file.before !== undefined && after !== undefined)
        file.diff = unifiedDiff(relative(root, path), file.before, after);
    };
    for (const { path, kind, diff } of changes) {
      const reverted = (after: Text): Text => (typeof after === 'string' ? revertHunks(after, diff) : undefined);
      if (kind.type !== 'update') note(path, () => (kind.type === 'add' ? null : diff));
      else if (!kind.move_path) note(path, reverted);
      else {
        const before = reverted(read(kind.move_path));
        note(path, () => before);
        note(kind.move_path, () => null);
      }
    }
    return [...this.#files.values()].map(({ diff }) => diff).join('');
  }
}
