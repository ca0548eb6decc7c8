import { clip } from '@epiphany/protocol';
import { dim } from '../terminal/style.js';

// Formatters return styled text with no final newline. They need not make it printable: the terminal's side does.

type Part = string | false | null | undefined;

export const lines = (...parts: (Part | Part[])[]): string => parts.flat().filter(Boolean).join('\n');
export const paragraphs = (...parts: (Part | Part[])[]): string => parts.flat().filter(Boolean).join('\n\n');
export const dotted = (...parts: Part[]): string => parts.filter(Boolean).join(' · ');
export const indent = (text: string, by = '  '): string => text && by + text.replaceAll('\n', `\n${by}`);

/** The text after a one-column mark, with its later lines under its first. */
export const marked = (mark: string, text: string): string => `${mark} ${indent(text).slice(2)}`;

export const oneLine = (text: string, length = 200): string => clip(text.replace(/\s+/g, ' ').trim(), length);

export const count = (n: number, noun: string): string => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** The first and last lines, with a count of those between. */
export function elide(all: string[], head: number, tail: number): string[] {
  const cut = all.length - head - tail;
  return cut > 1 ? [...all.slice(0, head), dim(`… ${count(cut, 'more line')}`), ...all.slice(head + cut)] : all;
}

export function ago(unixSeconds: number): string {
  const minutes = Math.floor((Date.now() / 1000 - unixSeconds) / 60);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60
    ? `${count(Math.floor(minutes / 60), 'hour')} ago`
    : `${Math.floor(minutes / 1440)} days ago`;
}

export function duration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}
