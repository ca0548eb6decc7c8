import type { AppServerClient } from '@epiphany/app-server-protocol';

const UNSAVED = 'unsaved ';

/** In the key of a message that is on its way. */
export const SENDING = ' sending ';

/**
 * Texts that must not be lost, by key. The server keeps them, since a browser's storage goes by the port. Until it has
 * acknowledged one, the browser keeps that too.
 */
export class DraftStore {
  readonly #texts = new Map<string, string>();
  readonly #unsaved = new Map<string, string>();
  readonly #listeners = new Set<() => void>();
  #client: AppServerClient | undefined;
  #saving: AppServerClient | undefined;

  constructor(private readonly local: Storage) {}

  get(key: string): string {
    return this.#texts.get(key) ?? '';
  }

  /** What follows the prefix in each key that has it. */
  under(prefix: string): string[] {
    return [...this.#texts.keys()].flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  }

  /** An empty text removes the draft. */
  set(key: string, text: string): void {
    if (text === this.get(key)) return;
    this.#take(key, text);
    this.#unsaved.set(key, text);
    try {
      this.local.setItem(UNSAVED + key, text);
    } catch {
      // The browser's storage is full. An older text there must not come back.
      this.local.removeItem(UNSAVED + key);
    }
    void this.#save();
  }

  /** Takes over what another tab has typed, which that tab saves. Else each would write over the other's text. */
  hear({ key: name, newValue: text }: Pick<StorageEvent, 'key' | 'newValue'>): void {
    if (!name?.startsWith(UNSAVED) || text === null) return;
    const key = name.slice(UNSAVED.length);
    // Only the tab that sends a message knows that it is still on its way.
    if (key.includes(SENDING) && text) return;
    this.#unsaved.delete(key);
    this.#take(key, text);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** The first connection loads them. Each saves what is still unsaved. */
  async connect(client: AppServerClient): Promise<void> {
    if (!this.#client) {
      const { drafts } = await client.request('drafts/epiphany/read', {});
      for (const [name, text] of Object.entries<string>(this.local))
        if (name.startsWith(UNSAVED)) this.#unsaved.set(name.slice(UNSAVED.length), text);
      for (const [key, text] of [...Object.entries(drafts), ...this.#unsaved]) this.#take(key, text);
    }
    this.#client = client;
    void this.#save();
  }

  #take(key: string, text: string): void {
    if (text) this.#texts.set(key, text);
    else this.#texts.delete(key);
    for (const listener of this.#listeners) listener();
  }

  /** One write at a time, so that quick typing shares one. What fails is tried again with the next change. */
  async #save(): Promise<void> {
    const client = this.#client;
    if (!client || this.#saving === client) return;
    this.#saving = client;
    for (const [key, text] of this.#unsaved) {
      const saved = await client.request('drafts/epiphany/write', { key, text }).then(
        () => true,
        () => false,
      );
      const latest = this.#unsaved.get(key);
      if (!saved || latest === undefined) continue;
      this.#unsaved.delete(key);
      // Set anew, it comes up again in this loop.
      if (latest !== text) this.#unsaved.set(key, latest);
      else if (this.local.getItem(UNSAVED + key) === text) this.local.removeItem(UNSAVED + key);
    }
    if (this.#saving === client) this.#saving = undefined;
  }
}
