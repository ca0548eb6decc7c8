import { randomBytes } from 'node:crypto';
import { EpiphanyError, type Note, type Rule, ruleSchema } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { type Entry, MemoryFile } from './memory-file.js';

const MAX_NOTE_LENGTH = 2000;

export type Unpinned = Pick<Rule, 'id' | 'description'> & { at: string };

function checked(text: string): string {
  const trimmed = text.trim().toWellFormed();
  if (trimmed && trimmed.length <= MAX_NOTE_LENGTH) return trimmed;
  throw new EpiphanyError('invalidParams', `text: a note is one fact, in 1 to ${MAX_NOTE_LENGTH} characters.`);
}

const isAbout = (entry: Entry, ruleId: string): boolean =>
  (entry.type === 'rule' && entry.rule.id === ruleId) || (entry.type === 'unpinned' && entry.id === ruleId);

/** The entries with one put in the place of the first that it replaces, or else at the end. */
function replacing(entries: readonly Entry[], replaces: (entry: Entry) => boolean, entry: Entry): Entry[] {
  const at = entries.findIndex(replaces);
  return at < 0 ? [...entries, entry] : entries.with(at, entry);
}

/** A project's rules and notes. Reads see what any process has written, and writes resolve once they are on disk. */
export class Memory {
  readonly #file: MemoryFile;

  constructor(home: Home, projectId: string) {
    this.#file = new MemoryFile(home, projectId);
  }

  get rules(): Rule[] {
    return this.#file.contents.entries.flatMap((entry) => (entry.type === 'rule' ? [entry.rule] : []));
  }

  get unpinned(): Unpinned[] {
    return this.#file.contents.entries.flatMap((entry) => (entry.type === 'unpinned' ? [entry] : []));
  }

  /** Oldest first, and without those of undone turns. */
  get notes(): Note[] {
    return this.#file.contents.entries.flatMap((entry) => (entry.type === 'note' && !entry.undone ? [entry.note] : []));
  }

  /** What the user should hear, if a part cannot be read. */
  get damage(): string | undefined {
    const { damaged } = this.#file.contents;
    if (damaged === 0) return undefined;
    return `${damaged} of the lines of ${this.#file.path} cannot be read, so a rule or a note may be missing. Mend or delete them.`;
  }

  /** Adds a rule, or replaces the one with its id. */
  pin(given: Rule): Promise<void> {
    const rule = ruleSchema.parse(given);
    return this.#file.change((entries) =>
      replacing(entries, (entry) => isAbout(entry, rule.id), { type: 'rule', rule }),
    );
  }

  unpin({ id, description }: Pick<Rule, 'id' | 'description'>): Promise<void> {
    const mark: Entry = { type: 'unpinned', id, description, at: new Date().toISOString() };
    return this.#file.change((entries) => [...entries.filter((entry) => !isAbout(entry, id)), mark]);
  }

  /** Lets a thread have an unpinned rule again. */
  allow(id: string): Promise<void> {
    return this.#file.change((entries) => entries.filter((entry) => entry.type !== 'unpinned' || entry.id !== id));
  }

  /** Takes in earlier rules, once in a project's life. */
  async carryOver(earlier: () => Promise<Rule[]>): Promise<void> {
    const isDone = (entries: readonly Entry[]): boolean => entries.some(({ type }) => type === 'carried');
    if (isDone(this.#file.contents.entries)) return;
    const rules = new Map((await earlier()).map((rule) => [rule.id, ruleSchema.parse(rule)]));
    await this.#file.change((entries) => {
      if (isDone(entries)) return entries;
      const lacking = [...rules.values()].filter(({ id }) => !entries.some((entry) => isAbout(entry, id)));
      return [...entries, ...lacking.map((rule): Entry => ({ type: 'rule', rule })), { type: 'carried' }];
    });
  }

  /** Saves a note. The same words on the same code stay one note, which takes the new anchor. */
  async remember(given: Omit<Note, 'id' | 'created_at'>): Promise<Note> {
    const id = `note-${randomBytes(4).toString('hex')}`;
    let note: Note = { id, ...given, text: checked(given.text), created_at: new Date().toISOString() };
    await this.#file.change((entries) => {
      const same = this.notes.find(
        ({ text, ref }) => text === note.text && ref?.path === note.ref?.path && ref?.symbol === note.ref?.symbol,
      );
      // Once someone else has saved it too, no undo of the first turn may take it away.
      if (same)
        note = { ...same, ref: note.ref, turn_id: same.thread_id === note.thread_id ? same.turn_id : undefined };
      return replacing(entries, (entry) => entry.type === 'note' && entry.note === same, { type: 'note', note });
    });
    return note;
  }

  /** Stores a note under the id that it has. */
  revise(note: Note): Promise<void> {
    const entry: Entry = { type: 'note', note: { ...note, text: checked(note.text) } };
    return this.#file.change((entries) =>
      replacing(entries, (other) => other.type === 'note' && other.note.id === note.id, entry),
    );
  }

  forget(id: string): Promise<void> {
    return this.#file.change((entries) => entries.filter((entry) => entry.type !== 'note' || entry.note.id !== id));
  }

  /** Hides the notes of a thread's undone turns, and shows those of redone ones. `turnIds` gives the turns that stand. */
  async followTurns(threadId: string, turnIds: () => ReadonlySet<string>): Promise<void> {
    let standing: ReadonlySet<string> | undefined;
    const follow = (entry: Entry): Entry => {
      if (entry.type !== 'note' || entry.note.thread_id !== threadId || !entry.note.turn_id) return entry;
      const undone = !(standing ??= turnIds()).has(entry.note.turn_id) || undefined;
      return undone === entry.undone ? entry : { ...entry, undone };
    };
    if (this.#file.contents.entries.some((entry) => follow(entry) !== entry))
      await this.#file.change((entries) => entries.map(follow));
  }

  /** A deleted thread's undone notes can never come back. */
  async dropUndone(threadId: string): Promise<void> {
    const goes = (entry: Entry): boolean =>
      entry.type === 'note' && entry.undone === true && entry.note.thread_id === threadId;
    if (this.#file.contents.entries.some(goes))
      await this.#file.change((entries) => entries.filter((entry) => !goes(entry)));
  }
}
