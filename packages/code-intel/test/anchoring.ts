import type { CodeRef, EpiphanyThreadState } from '@epiphany/protocol';
import { makeFolder, writeFiles, type Files } from '@epiphany/test-kit';
import { Anchors } from '../src/index.js';

export const stateWith = (...refs: CodeRef[]): EpiphanyThreadState => ({
  revision: 1,
  graphs: { architecture: { nodes: [{ id: 'node', title: 'Node', code_refs: refs }] } },
});

export const refsIn = (state: EpiphanyThreadState): CodeRef[] =>
  state.graphs?.architecture?.nodes?.[0]?.code_refs ?? [];

export const lines = (path: string, start_line: number, end_line: number): CodeRef => ({ path, start_line, end_line });

export const summary = ({ freshness, path, start_line, end_line }: CodeRef): string =>
  `${freshness} ${path}${start_line ? `:${start_line}-${end_line}` : ''}`;

/** Anchors one ref. `after` changes files, and says how the ref is then shown. */
export async function anchored(files: Files, ref: CodeRef) {
  const root = makeFolder(files);
  const anchors = new Anchors(root);
  const stored = await anchors.anchor(undefined, stateWith(ref));
  const after = async (changes: Files): Promise<string> => {
    writeFiles(root, changes);
    return refsIn(await anchors.resolve(stored))
      .map(summary)
      .join();
  };
  return { root, anchors, stored, after };
}
