import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import type { RolloutRecord } from '@epiphany/protocol';
import type { TextIndex } from '@epiphany/retrieval';
import { eachLine, parseLine, surviving, textIdOf } from '@epiphany/rollout';
import { passagesOf, saidIn } from './texts.js';

/** The index of one rollout. It holds no text: a hit is read from the rollout. */
export interface ThreadIndex {
  words: TextIndex;
  turnIds: string[];
  /** Four numbers for each text: where its line starts and ends in the file, its turn, and its id. */
  texts: Float64Array;
  /** Three for each passage: its text, and where it starts and ends in that. */
  passages: Uint32Array;
}

/** Its patterns take long to build, and most processes recall nothing. */
export const loadRanking = () => import('@epiphany/retrieval');

export async function indexRollout(path: string): Promise<ThreadIndex> {
  const { indexTexts } = await loadRanking();
  const bytes = readFileSync(path);
  const lines = new Map<RolloutRecord, [number, number]>();
  eachLine(bytes, (start, end) => {
    const record = parseLine(bytes.toString('utf8', start, end).trim());
    if (typeof record === 'object') lines.set(record, [start, end]);
  });
  const said = saidIn(surviving([...lines.keys()]).records);
  const turns = new Map([...new Set(said.map(({ turnId }) => turnId))].map((turnId, at) => [turnId, at]));
  const passages = said.flatMap(({ text, context }, at) =>
    passagesOf(text).map(([start, end]) => ({
      place: [at, start, end],
      words: `${context}\n${text.slice(start, end)}`,
    })),
  );
  return {
    // In a call's JSON, an escaped line end would stick to the next word.
    words: indexTexts(passages.map(({ words }) => words.replace(/\\[nt]/g, ' '))),
    turnIds: [...turns.keys()],
    texts: Float64Array.from(
      said.flatMap(({ record, turnId, text }) => [
        ...lines.get(record)!,
        turns.get(turnId)!,
        Number.parseInt(textIdOf(text), 16),
      ]),
    ),
    passages: Uint32Array.from(passages.flatMap(({ place }) => place)),
  };
}

/** The record that holds one of an index's texts, unless the file has gone meanwhile. */
export function recordAt(path: string, { texts }: ThreadIndex, text: number): RolloutRecord | undefined {
  const [start = 0, end = 0] = texts.subarray(text * 4);
  const bytes = Buffer.alloc(end - start);
  try {
    const fd = openSync(path, 'r');
    readSync(fd, bytes, 0, bytes.length, start);
    closeSync(fd);
  } catch {
    return undefined;
  }
  const record = parseLine(bytes.toString().trim());
  return typeof record === 'object' ? record : undefined;
}
