import type { UserInput } from '@epiphany/protocol';

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** `recent_evidence` as `Recent evidence`. */
export const humanise = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** An absolute path as the workspace knows it. One outside the workspace stays absolute. */
export const relativePath = (path: string, cwd: string): string =>
  path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path;

/** The time of day for today, and the date too for any other day. */
export function moment(unixSeconds: number): string {
  const date = new Date(unixSeconds * 1000);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
}

export const duration = (ms: number): string => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

export const inputText = (content: UserInput[]): string =>
  content.map((part) => (part.type === 'text' ? part.text : `[${'name' in part ? part.name : 'Image'}]`)).join('\n');
