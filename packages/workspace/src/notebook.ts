export interface NotebookCell {
  /** Without its last newline. */
  text: string;
  isCode: boolean;
  /** The lines of the file that hold it. As Jupyter saves a notebook, each line of the text has one of its own. */
  lineStart: number;
  lineEnd: number;
}

/** Plots make a notebook far larger than its cells. */
export const MAX_NOTEBOOK_BYTES = 64 * 1024 * 1024;

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);

interface StoredCell {
  cell_type?: string;
  source?: string | string[];
}

/** What was typed into a Jupyter notebook, without its outputs. Undefined if the JSON is no notebook. */
export function notebookCells(json: string): NotebookCell[] | undefined {
  try {
    const { cells }: { cells: StoredCell[] } = JSON.parse(json);
    return placeCells(json, cells);
  } catch {
    return undefined;
  }
}

/** `JSON.parse` keeps no positions, so each cell's `source` is found again in the text. Outputs may have one too. */
function placeCells(json: string, stored: StoredCell[]): NotebookCell[] {
  const key = /"source"\s*:\s*(?:\[\s*)?(?=")/g;
  let [line, nextBreak] = [1, json.indexOf('\n')];
  const lineAt = (offset: number): number => {
    for (; nextBreak >= 0 && nextBreak < offset; line++) nextBreak = json.indexOf('\n', nextBreak + 1);
    return line;
  };
  return stored.flatMap(({ cell_type, source = [] }) => {
    const parts = [source].flat();
    if (parts.join('').trim() === '') return [];
    while (key.test(json)) {
      const last = placeOfLast(json, key.lastIndex, parts);
      if (last === undefined) continue;
      const text = parts.join('').replace(/\r?\n$/, '');
      return { text, isCode: cell_type === 'code', lineStart: lineAt(key.lastIndex), lineEnd: lineAt(last) };
    }
    throw new Error('A cell is not where it should be.');
  });
}

/** Where the last of these strings starts, if they are what stands at `at`. */
function placeOfLast(json: string, at: number, parts: string[]): number | undefined {
  const literal = /("[^"\\]*(?:\\.[^"\\]*)*")[\s,]*/y;
  literal.lastIndex = at;
  for (const part of parts) {
    at = literal.lastIndex;
    if (JSON.parse(literal.exec(json)?.[1] ?? 'null') !== part) return undefined;
  }
  return at;
}
