import { stripVTControlCharacters } from 'node:util';
import {
  type EditorTheme,
  type MarkdownTheme,
  type SelectListTheme,
  truncateToWidth,
  wrapTextWithAnsi,
} from '@mariozechner/pi-tui';
import { applyStyles, bold, cyan, dim, italic, paint, struck, underline, wantsColour } from '../terminal/style.js';

// Where our styled text meets pi-tui, which measures and wraps text that is already painted.

const colour = wantsColour(process.stdout);
const painted = (style: (text: string) => string) => (text: string) => applyStyles(style(text), colour);

/** What a wrapped line's later rows stay clear of: its indent, and any number or one-column mark. */
const MARGIN = /^ *(?:\d+(?:\. | [ +-] ?)|[^\p{L}\p{N}\s] )?/u;

/** A painted line as rows, with a hanging indent. */
export function wrapPainted(line: string, width: number): string[] {
  const rows = wrapTextWithAnsi(line, width);
  const margin = Math.min(MARGIN.exec(stripVTControlCharacters(line))?.[0].length ?? 0, width >> 1);
  if (rows.length === 1 || margin === 0) return rows;
  return wrapTextWithAnsi(line, width - margin).map((row, index) => (index > 0 ? ' '.repeat(margin) + row : row));
}

/** Styled text as painted rows. */
export function wrap(text: string, width: number): string[] {
  const lines = paint(text.replaceAll('\t', '    '), colour).split('\n');
  return lines.flatMap((line) => wrapPainted(line, width));
}

/** One line of styled text as a painted row, cut to fit. */
export const fit = (text: string, width: number): string => truncateToWidth(paint(text, colour), width, '…');

export const listTheme: SelectListTheme = {
  selectedPrefix: painted(cyan),
  selectedText: painted(cyan),
  description: painted(dim),
  scrollInfo: painted(dim),
  noMatch: () => painted(dim)('  Nothing matches.'),
};

export const editorTheme: EditorTheme = { borderColor: painted(dim), selectList: listTheme };

export const markdownTheme: MarkdownTheme = {
  heading: painted(bold),
  link: painted(cyan),
  linkUrl: painted(dim),
  code: painted(cyan),
  codeBlock: painted(cyan),
  codeBlockBorder: painted(dim),
  codeBlockIndent: '',
  quote: painted(dim),
  quoteBorder: painted(dim),
  hr: painted(dim),
  listBullet: painted(dim),
  bold: painted(bold),
  italic: painted(italic),
  strikethrough: painted(struck),
  underline: painted(underline),
};
