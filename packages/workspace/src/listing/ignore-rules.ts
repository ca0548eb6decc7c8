import ignore, { type Ignore } from 'ignore';

/** One ignore file, and the weaker ones behind it. */
export interface IgnoreRules {
  /** The length of the absolute folder that the patterns are relative to, with its closing slash. */
  baseLength: number;
  patterns: Ignore;
  /** Matches at least all that git could ignore by this file, whatever its settings. Null if that is hard to say. */
  broad(): Ignore | null;
  weaker: IgnoreRules | undefined;
}

/** Escapes, stray double stars, other scripts, and sets of more than letters and digits. Git has its own way with each. */
const SUBTLE = /[^\t -~]|\\|\[(?!(\w|[a-z]-[a-z]|0-9)+\])|[^/]\*\*|\*\*[^/]/;

function broadly(text: string): Ignore | null {
  const lines = text.split(/\r?\n/).filter((line) => !/^[#!]/.test(line));
  const isPlain = !lines.some((line) => SUBTLE.test(line));
  return isPlain ? ignore({ ignorecase: true, allowRelativePaths: true }).add(lines) : null;
}

export const FOLDS_CASE = process.platform === 'darwin' || process.platform === 'win32';

export function addRules(
  weaker: IgnoreRules | undefined,
  folder: string,
  text: string | undefined,
): IgnoreRules | undefined {
  if (!text) return weaker;
  const patterns = ignore({ ignorecase: FOLDS_CASE, allowRelativePaths: true }).add(text);
  let made: Ignore | null | undefined;
  const broad = (): Ignore | null => (made ??= broadly(text));
  return { baseLength: folder.replace(/[\\/]$/, '').length + 1, patterns, broad, weaker };
}

/** False only if git is sure not to ignore the file at this absolute path. */
export function mayIgnore(rules: IgnoreRules | undefined, path: string): boolean {
  if (!rules) return false;
  const inner = path.slice(rules.baseLength);
  return !/^[\w./+@-]+$/.test(inner) || (rules.broad()?.ignores(inner) ?? true) || mayIgnore(rules.weaker, path);
}

/** The nearest file with a matching pattern decides. `path` is absolute, and ends in `/` for a folder. */
export function isIgnored(rules: IgnoreRules | undefined, path: string): boolean {
  for (let file = rules; file; file = file.weaker) {
    const { ignored, unignored } = file.patterns.test(path.slice(file.baseLength));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The rules that hold inside a folder which is not ignored. `ignore` judges a path by its parents too, so a weaker
 * file must be told when a stronger one has brought back a folder that it names.
 */
export function enterFolder(rules: IgnoreRules | undefined, folder: string): IgnoreRules | undefined {
  if (!rules) return undefined;
  const weaker = enterFolder(rules.weaker, folder);
  const inner = `${folder.slice(rules.baseLength)}/`;
  if (!rules.patterns.ignores(inner)) return weaker === rules.weaker ? rules : { ...rules, weaker };
  const exception = `!/${inner.replace(/[\\*?[]/g, '\\$&')}`;
  const patterns = ignore({ ignorecase: FOLDS_CASE, allowRelativePaths: true }).add(rules.patterns).add(exception);
  return { ...rules, patterns, weaker };
}
