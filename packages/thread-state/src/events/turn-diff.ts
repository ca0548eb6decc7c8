import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { revertHunks, unifiedDiff } from '@epiphany/apply-patch';
import type { FileChange } from '@epiphany/protocol';
import { attempt, tryStat } from '@epiphany/workspace';
import { isDiffable, MAX_TEXT_BYTES } from '../workspace/diffs.js';

/** Null is no file, and undefined one that is not known or is no text. */
type Text = string | null | undefined;

interface Edited {
  /** Each leads from the text after one edit to the text before it, the latest first. */
  reverts: ((after: Text) => Text)[];
  before?: Text;
  /** As the latest edit left it. */
  after?: Text;
  /** Made when it is first needed. */
  diff: string | (() => string);
}

/** What each edit allows to be sent: this much, and this many times its own size. */
const BYTES_PER_EDIT = 8 * 1024;
const TIMES_ITS_SIZE = 4;

function textNow(path: string): Text {
  const stats = tryStat(path);
  if (!stats) return null;
  const bytes = stats.isFile() && stats.size <= MAX_TEXT_BYTES ? attempt(() => readFileSync(path)) : undefined;
  return bytes && isDiffable(bytes) ? bytes.toString() : undefined;
}

/** What all of a turn's edits come to. It goes by their items and the files, so any process can tell. */
export class TurnDiff {
  readonly #files = new Map<string, Edited>();
  #sentBytes = 0;
  /** Earned by the edits since the diff was last taken. */
  #allowance = 0;

  get hasNews(): boolean {
    return this.#allowance > 0;
  }

  /** Each notice holds the whole diff. So that their sum grows no faster than the edits, a long one waits for several. */
  get isDue(): boolean {
    return this.#allowance > this.#sentBytes;
  }

  take(): string {
    const diffs = Array.from(
      this.#files.values(),
      (file) => (file.diff = typeof file.diff === 'string' ? file.diff : file.diff()),
    );
    const whole = diffs.join('');
    [this.#sentBytes, this.#allowance] = [whole.length, 0];
    return whole;
  }

  /** Takes in one more edit. `mask` is as it was for the items. */
  add(changes: readonly FileChange[], root: string, mask: (text: string) => string): void {
    this.#allowance += changes.reduce((sum, { diff }) => sum + TIMES_ITS_SIZE * diff.length, BYTES_PER_EDIT);
    const read = (path: string): Text => {
      const text = textNow(path);
      return text && mask(text);
    };
    const note = (path: string, revert: Edited['reverts'][number]): void => {
      const file: Edited = this.#files.get(path) ?? { reverts: [], diff: '' };
      this.#files.set(path, file);
      file.reverts.unshift(revert);
      const after = read(path);
      const followsOn = file.after !== undefined && revert(after) === file.after;
      const earliest = followsOn ? undefined : file.reverts.reduce<Text>((text, step) => step(text), after);
      // A command may since have rewritten the lines of an earlier edit.
      if (earliest !== undefined) file.before = earliest;
      file.after = after;
      const { before } = file;
      if (before !== undefined && after !== undefined)
        file.diff = () => unifiedDiff(relative(root, path), before, after);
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
  }
}
