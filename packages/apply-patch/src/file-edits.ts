import { PatchError } from './errors.js';
import { type PatchPlan, planContent } from './plan.js';
import { type Replacement, replaceText } from './replace.js';
import { asBytes, refuseMixedEncodings, splitText, usualEnding, versionOf, withEndings } from './text-file.js';

/** Works out the replacement of some text in one file, writing nothing. Throws `PatchError`. */
export function planEdit(replacement: Replacement, cwd: string): PatchPlan {
  const { path, oldText, newText } = replacement;
  return planContent(path, cwd, (before) => {
    // Models have learnt to make a file this way.
    if (oldText === '' && !before?.length) return Buffer.from(newText);
    if (!before) throw new PatchError(`There is no file ${path}. Check the path, or use write_file.`);
    return replaceText(before, replacement);
  });
}

/**
 * Works out the writing of a whole file, writing nothing. A file that has content is replaced only if `readVersion`
 * is its version and no line of it is `unread`, and keeps its byte order mark and line endings. Throws `PatchError`.
 */
export function planWrite(
  { path, text, readVersion, unread }: { path: string; text: string; readVersion?: string; unread?: number },
  cwd: string,
): PatchPlan {
  return planContent(path, cwd, (before) => {
    if (!before?.length) return Buffer.from(text);
    const { bom, body } = splitText(before, path);
    if (readVersion !== versionOf(before)) {
      const why = readVersion ? 'has changed since you read it' : 'exists, and you have not read it with read_file';
      throw new PatchError(`${path} ${why}. Read it now and keep what should stay, or use edit_file.`);
    }
    if (unread !== undefined) {
      throw new PatchError(
        `You have read only part of ${path}. Use edit_file, or first read the rest, from offset ${unread}.`,
      );
    }
    refuseMixedEncodings(before, text, `${path}: `);
    const bytes = asBytes(bom ? text.replace(/^\ufeff/, '') : text);
    const ending = usualEnding(body);
    return Buffer.from(bom + (ending ? withEndings(bytes, body, ending) : bytes), 'latin1');
  });
}
