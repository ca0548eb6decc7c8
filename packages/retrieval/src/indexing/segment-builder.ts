import { definitionFinderFor } from '../text/definitions.js';
import { outline, type Chunk, type Outline } from '../text/outline.js';
import { isAscii } from '../text/words.js';
import { contentOf, ID_WORDS, idOf, wordsOf } from './chunk-id.js';
import { saltOf, termKey } from './fields.js';
import { IntList } from './int-list.js';
import { holdsCode, isWorthEmbedding, nameStems, pathTerms, roleOf } from './paths.js';
import { PostingsBuilder } from './postings-builder.js';
import { scanTerms } from './scanner.js';
import { encodeSegment, type FileRecord } from './segment.js';
import { readSource, type Source } from './source-file.js';

const BOM = '\xef\xbb\xbf';
const DEFINED_SALT = saltOf('defined');

/** Reads files and makes segments of them. */
export class SegmentBuilder {
  readonly #files: FileRecord[] = [];
  readonly #postings = new PostingsBuilder();
  readonly #chunkLines = new IntList();
  readonly #chunkStarts = new IntList();
  readonly #chunkLengths = new IntList();
  readonly #chunkIds = new IntList();
  /** The keys of the chunk in hand, with repeats. */
  readonly #keys = new IntList();

  constructor(
    private readonly root: string,
    private readonly withIds = false,
  ) {}

  add(path: string): void {
    const source = readSource(`${this.root}/${path}`);
    if (!source) return;
    const { stamp, unsettled, content, cells } = source;
    const whole = content ?? Buffer.alloc(0);
    const skip = !cells && whole.toString('latin1', 0, BOM.length) === BOM ? BOM.length : 0;
    const bytes = whole.subarray(skip);
    const text = bytes.toString('latin1');
    const role = roleOf(path, text);
    const { chunks, lineCount } = cells
      ? outlineCells(text, cells)
      : outline(text, holdsCode(role) ? definitionFinderFor(path) : undefined);

    const firstChunk = this.#chunkLines.length;
    for (const [field, terms] of pathTerms(path)) for (const term of terms) this.#keys.push(termKey(field, term));
    let length = 0;
    for (const chunk of chunks) length += this.#addChunk(bytes, chunk, skip);
    if (this.withIds)
      for (const { start, end } of chunks)
        this.#addId(isWorthEmbedding(role) ? bytes.toString('utf8', start, end) : '');
    const isText = content !== undefined;
    this.#files.push({
      path,
      stamp,
      role,
      nameStems: nameStems(path),
      isText,
      unsettled,
      length,
      lineCount,
      firstChunk,
      chunkCount: chunks.length,
    });
  }

  /** The segment of the files added since the last call. */
  finish(): Uint8Array<ArrayBuffer> {
    const bytes = encodeSegment(this.#files, {
      ...this.#postings.finish(),
      chunkLines: this.#chunkLines.view(),
      chunkStarts: this.#chunkStarts.view(),
      chunkLengths: this.#chunkLengths.view(),
      chunkIds: this.#chunkIds.view(),
    });
    for (const list of [this.#files, this.#chunkLines, this.#chunkStarts, this.#chunkLengths, this.#chunkIds])
      list.length = 0;
    return bytes;
  }

  #addId(chunk: string): void {
    const content = contentOf(chunk);
    for (const word of content ? wordsOf(idOf(content)) : new Int32Array(ID_WORDS)) this.#chunkIds.push(word);
  }

  /** Gives the chunk's length, in terms. */
  #addChunk(bytes: Buffer, { line, start, end, definitions }: Chunk, skip: number): number {
    const keys = this.#keys;
    for (const { name, at, rank } of definitions) {
      const symbol = termKey('symbol', isAscii(name) ? name : bytes.toString('utf8', at, at + name.length));
      for (let times = 0; times < rank; times++) keys.push(symbol);
      const first = keys.length;
      scanTerms(bytes, at, at + name.length, keys);
      for (let key = first; key < keys.length; key++) keys.items[key]! ^= DEFINED_SALT;
    }
    // The salt of `text` is 0, so its hashes are its keys.
    const before = keys.length;
    scanTerms(bytes, start, end, keys);
    const length = keys.length - before;

    this.#postings.add(this.#chunkLines.length, keys);
    this.#chunkLines.push(line);
    this.#chunkStarts.push(start + skip);
    this.#chunkLengths.push(length);
    keys.length = 0;
    return length;
  }
}

/** No chunk spans two cells, and lines are those of the notebook's file. */
function outlineCells(text: string, cells: NonNullable<Source['cells']>): Outline {
  const chunks = cells.flatMap(({ start, end, isCode, lineStart, lineEnd }) =>
    outline(text.slice(start, end), isCode ? definitionFinderFor('') : undefined).chunks.map((chunk) => ({
      line: Math.min(lineStart + chunk.line - 1, lineEnd),
      start: start + chunk.start,
      end: start + chunk.end,
      definitions: chunk.definitions.map((definition) => ({ ...definition, at: start + definition.at })),
    })),
  );
  return { chunks, lineCount: cells.at(-1)!.lineEnd };
}
