import type { Entry, Said } from '../history.js';
import { wellFormedJson } from '../json.js';
import type { MessageItem, Part, ToolSpec } from '../port.js';

const CLOSE = Buffer.from(']}');

interface Encoded {
  entry: Entry;
  /** The entry's JSON values, each after a comma. */
  bytes: Buffer;
}

const isSame = (a: Entry, b: Entry) =>
  a.role === b.role && a.items.length === b.items.length && a.items.every((item, index) => item === b.items[index]);

const listed = (values: unknown[]) => Buffer.from(values.map((value) => `,${wellFormedJson(value)}`).join(''));

/**
 * Writes request bodies whose list `key` holds the history. Every request repeats the last one's history, so each
 * entry is encoded once and its bytes live as long as its items.
 */
export function bodyWriter(key: string, encode: (entry: Entry) => unknown[]) {
  const cache = new WeakMap<object, Encoded>();

  function bytesOf(entry: Entry): Buffer {
    const first = entry.items[0] ?? entry;
    const known = cache.get(first);
    if (known && isSame(known.entry, entry)) return known.bytes;
    const bytes = listed(encode(entry));
    cache.set(first, { entry, bytes });
    return bytes;
  }

  return (fields: object, history: Entry[], opening: unknown[] = []): Buffer => {
    const head = Buffer.from(`${wellFormedJson(fields).slice(0, -1)},"${key}":[`);
    const list = history.map(bytesOf);
    const first = opening.length > 0 ? listed(opening) : list.shift();
    return Buffer.concat([head, ...(first ? [first.subarray(1)] : []), ...list, CLOSE]);
  };
}

export const partsOf = (messages: MessageItem[]): Part[] => messages.flatMap((message) => message.content);

export const textOf = (parts: Part[]): string =>
  parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');

/** For wires with no developer role: opening developer messages join the system prompt, and the rest stay in place. */
export function splitSystem(instructions: string, history: Entry[]): { system: string[]; rest: Entry[] } {
  const messages: MessageItem[] = [];
  let count = 0;
  for (const entry of history) {
    if (entry.role !== 'developer') break;
    messages.push(...entry.items);
    count++;
  }
  return { system: [instructions, textOf(partsOf(messages))].filter(Boolean), rest: history.slice(count) };
}

/** The words of one of the model's turns, for wires on which that is one message. */
export const saidIn = (items: Said[]): string => textOf(partsOf(items.filter((item) => item.type === 'message')));

/** Tools as Chat Completions and Ollama take them. */
export const functionTools = (tools: readonly ToolSpec[], schemaOf: (parameters: object) => object): object[] =>
  tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters: schemaOf(parameters) },
  }));
