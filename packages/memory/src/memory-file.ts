import { readFileSync, statSync } from 'node:fs';
import { EpiphanyError, noteSchema, ruleSchema } from '@epiphany/protocol';
import { type Home, storeFile, withLock } from '@epiphany/rollout';
import * as z from 'zod';

const entrySchema = z.discriminatedUnion('type', [
  z.looseObject({ type: z.literal('rule'), rule: ruleSchema }),
  /** Takes the rule out of the threads that had it by then, wherever they got it from. */
  z.looseObject({ type: z.literal('unpinned'), id: z.string(), description: z.string(), at: z.string() }),
  z.looseObject({ type: z.literal('note'), note: noteSchema, undone: z.boolean().optional() }),
  /** The rules of the first release's workspace threads have been taken in. */
  z.looseObject({ type: z.literal('carried') }),
]);
export type Entry = z.infer<typeof entrySchema>;

const KNOWN_TYPES: unknown[] = entrySchema.options.map(({ shape }) => shape.type.value);
const LOCK_TIMEOUT_MS = 30_000;
const MAX_MEGABYTES = 16;

interface Contents {
  entries: readonly Entry[];
  /** Lines that are damaged, or that a later release wrote. They are kept as they are. */
  others: string[];
  damaged: number;
}

function parse(text: string): Contents {
  const contents = { entries: [] as Entry[], others: [] as string[], damaged: 0 };
  for (const line of text.split('\n').filter((each) => each.trim())) {
    let isLater = false;
    try {
      const value: unknown = JSON.parse(line.trim());
      isLater = !KNOWN_TYPES.includes(z.object({ type: z.string() }).parse(value).type);
      contents.entries.push(entrySchema.parse(value));
    } catch {
      contents.others.push(line);
      if (!isLater) contents.damaged++;
    }
  }
  return contents;
}

/** One entry a line. It is replaced whole, under a lock, so what is removed is gone and no reader sees half of it. */
export class MemoryFile {
  readonly path: string;
  #read: { stamp: string; contents: Contents } | undefined;

  constructor(
    private readonly home: Home,
    private readonly projectId: string,
  ) {
    this.path = home.path('projects', projectId, 'memory.jsonl');
  }

  /** The same object while the file stays the same. */
  get contents(): Contents {
    const stats = statSync(this.path, { throwIfNoEntry: false, bigint: true });
    const stamp = stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : '';
    if (this.#read?.stamp !== stamp)
      this.#read = { stamp, contents: parse(stats ? readFileSync(this.path, 'utf8') : '') };
    return this.#read.contents;
  }

  /** Resolves once the change is on disk. */
  change(edit: (entries: readonly Entry[]) => readonly Entry[]): Promise<void> {
    const refusal = `Another Epiphany process keeps ${this.path} locked. Is it suspended?`;
    return withLock(this.home, { name: `memory-${this.projectId}`, timeoutMs: LOCK_TIMEOUT_MS, refusal }, () => {
      // Two writes within one tick of the clock may look alike.
      this.#read = undefined;
      const { entries, others } = this.contents;
      const edited = edit(entries);
      const text = [...edited.map((entry) => JSON.stringify(entry)), ...others, ''].join('\n');
      if (edited.length >= entries.length && Buffer.byteLength(text) > MAX_MEGABYTES * 2 ** 20) {
        const message = `The project's memory would be over ${MAX_MEGABYTES} MB. Delete notes with "epiphany notes delete".`;
        throw new EpiphanyError('limitExceeded', message);
      }
      storeFile(this.path, text, { durable: edited.some(({ type }) => type !== 'carried') || entries.length > 0 });
      this.#read = undefined;
    });
  }
}
