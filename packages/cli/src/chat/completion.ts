import { basename } from 'node:path';
import { listFiles } from '@epiphany/workspace';
import { type AutocompleteItem, type AutocompleteProvider, fuzzyFilter } from '@mariozechner/pi-tui';
import { printable } from '../terminal/text.js';

const MAX_SUGGESTIONS = 30;
const LISTING_LIFETIME_MS = 5000;

const COMMAND = /^\/[\p{L}\d_:-]*$/u;
const MENTION = /(?<=^|\s)@\S*$/;

function matchFiles(files: string[], query: string): string[] {
  const wanted = query.toLowerCase();
  const containing = files.filter((path) => path.toLowerCase().includes(wanted));
  if (containing.length === 0) return fuzzyFilter(files, query, (path) => path);
  const rank = (path: string) => (basename(path).toLowerCase().startsWith(wanted) ? 0 : 1000) + path.length;
  return containing
    .map((path) => ({ path, rank: rank(path) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ path }) => path);
}

/** Completes `/command` at the start of a message, and `@file` anywhere in it. */
export function completion(commands: () => Promise<AutocompleteItem[]>, cwd: () => string): AutocompleteProvider {
  let listing: { root: string; at: number; files: Promise<string[]> } | undefined;
  let known: Promise<AutocompleteItem[]> | undefined;

  async function suggestFiles(query: string): Promise<AutocompleteItem[]> {
    if (listing?.root !== cwd() || Date.now() - listing.at > LISTING_LIFETIME_MS) {
      // Where a folder cannot be listed, as a home folder cannot, there is just nothing to suggest.
      const files = listFiles(cwd()).then(
        (listed) => listed.files.filter((path) => printable(path) === path && !/[\n\t]/.test(path)),
        () => [],
      );
      listing = { root: cwd(), at: Date.now(), files };
    }
    const paths = matchFiles(await listing.files, query).slice(0, MAX_SUGGESTIONS);
    return paths.map((path) => ({ label: path, value: path.includes(' ') ? `@"${path}"` : `@${path}` }));
  }

  return {
    async getSuggestions(lines, row, column) {
      const typed = (lines[row] ?? '').slice(0, column);
      const mention = MENTION.exec(typed)?.[0];
      if (mention) return { prefix: mention, items: await suggestFiles(mention.slice(1)) };
      if (row > 0 || !COMMAND.test(typed)) return null;
      if (!known || typed === '/') known = commands();
      return { prefix: typed, items: (await known).filter(({ value }) => value.startsWith(typed)) };
    },

    applyCompletion(lines, row, column, { value }) {
      const line = lines[row] ?? '';
      const typed = line.slice(0, column);
      const start = typed.search(COMMAND.test(typed) ? COMMAND : MENTION);
      // The list lags the keys: after fast typing, it may be for text that has since become something else.
      if (start < 0 || (value.startsWith('/') && !value.startsWith(typed)))
        return { lines, cursorLine: row, cursorCol: column };
      const completed = `${typed.slice(0, start)}${value} `;
      return { lines: lines.with(row, completed + line.slice(column)), cursorLine: row, cursorCol: completed.length };
    },
  };
}
