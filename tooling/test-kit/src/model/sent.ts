import type { RecordedRequest } from './step.js';

// What a request on the Responses wire holds.

interface Item {
  type?: string;
  content?: string | { text: string }[];
  output?: unknown;
}

const itemsIn = ({ body }: RecordedRequest): Item[] => (body as { input: Item[] }).input;

export const textsIn = (request: RecordedRequest): string[] =>
  itemsIn(request).flatMap(({ content }) =>
    Array.isArray(content) ? content.map(({ text }) => text) : (content ?? []),
  );

export const outputsIn = (request: RecordedRequest): unknown[] =>
  itemsIn(request).flatMap(({ type, output }) => (type?.endsWith('_output') ? [output] : []));
