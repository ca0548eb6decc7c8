import { digestOf, readCache, writeCache } from './cache-file.js';
import type { Failure } from './failures/failure.js';
import type { Target } from './history.js';
import { imagesOf, withImages } from './images.js';
import { type Option, optionsFor, refusedOption } from './options.js';
import type { ModelAnswer, ModelItem, ModelRequest, Provider } from './port.js';
import { remembered } from './remembered.js';
import { wires } from './wires/index.js';

/** How many images are tried one by one, when the server does not say which of them it refuses. */
const MAX_SUSPECTS = 5;
const STRICT_TEMPLATE = 'strictTemplate';

/**
 * What each model has refused, so that later requests extend the one that worked and are not refused first: the names
 * of options, and digests of reasoning and images.
 */
const refusalsByModel = new Map<string, ReadonlySet<string>>();

const imageKeys = remembered((item: ModelItem) => imagesOf(item).map(digestOf));
const reasoningKey = remembered((sealed: { data: string }) => digestOf(sealed.data));

type Losses = Pick<ModelAnswer, 'droppedImages' | 'refusedImage'>;

/**
 * What one request gives up to be accepted. A history is sent again with every turn, so without this one refused
 * item would end its thread for good.
 */
export class Concessions implements Target {
  readonly source: string;
  readonly takesToolImages: boolean;
  readonly options: Set<Option>;
  readonly #items: readonly ModelItem[];
  readonly #file: string | undefined;
  readonly #key: string;
  readonly #known: ReadonlySet<string>;
  readonly #refused: Set<string>;
  readonly #suspects: string[] = [];
  #losses: Losses = {};

  constructor(
    provider: Provider,
    { model, items, outputLimit, maxOutputTokens, noCalls, blind }: ModelRequest,
    file?: string,
  ) {
    this.source = `${provider.id}/${provider.wireApi}/${model}`;
    this.takesToolImages = wires[provider.wireApi].takesToolImages;
    this.#items = items;
    this.#file = file;
    this.#key = digestOf(`${provider.baseUrl} ${this.source}`);
    const stored = file ? readCache(file)[this.#key] : undefined;
    this.#known = refusalsByModel.get(`${file} ${this.#key}`) ?? new Set(Array.isArray(stored) ? stored : []);
    this.#refused = new Set(this.#known);
    this.options = new Set([...optionsFor(provider, model)].filter((option) => !this.#known.has(option)));
    if (!outputLimit || maxOutputTokens) this.options.delete('outputLimit');
    if (!noCalls) this.options.delete('noCalls');
    if (blind) this.#refuse(items.flatMap(imageKeys), { droppedImages: true });
  }

  get takesFreeform(): boolean {
    return this.options.has('freeform');
  }

  get strictTemplate(): boolean {
    return this.#refused.has(STRICT_TEMPLATE);
  }

  /** The history without the reasoning and the images that have been refused. */
  get items(): readonly ModelItem[] {
    if (this.#refused.size === 0) return this.#items;
    return this.#items.flatMap((item) => {
      if (item.type === 'reasoning') return item.sealed && this.#refused.has(reasoningKey(item.sealed)) ? [] : item;
      const refused = imageKeys(item).map((key) => this.#refused.has(key));
      if (!refused.includes(true)) return item;
      return withImages(
        item,
        imagesOf(item).map((url, index) => (refused[index] ? undefined : url)),
      );
    });
  }

  /** Gives way to what a failure objects to. False if there is nothing left to give. */
  concede({ error, advice: { objection, words = '' } }: Failure): boolean {
    const option =
      error.kind === 'badRequest' || error.kind === 'overflow' ? refusedOption(this.options, words) : undefined;
    if (option) return this.options.delete(option) && this.#refuse([option]);
    if (objection === 'template') return this.#refuse([STRICT_TEMPLATE]);
    if (objection === 'reasoning') {
      const sealed = this.#items.flatMap((item) => (item.type === 'reasoning' && item.sealed) || []);
      const keys = sealed.filter(({ source }) => source === this.source).map(reasoningKey);
      return this.#refuse(keys);
    }
    if (objection === 'images') return this.#refuse(this.#items.flatMap(imageKeys), { droppedImages: true });
    return objection === 'oneImage' && this.#refuseOneImage(error.message);
  }

  /** The request went through, so what was given up was indeed the trouble. */
  keep(): Losses {
    if (this.#refused.size > this.#known.size) {
      refusalsByModel.set(`${this.#file} ${this.#key}`, this.#refused);
      if (this.#file) writeCache(this.#file, { ...readCache(this.#file), [this.#key]: [...this.#refused] });
    }
    return this.#losses;
  }

  #refuse(keys: readonly string[], losses: Losses = {}): boolean {
    if (keys.every((key) => this.#refused.has(key))) return false;
    for (const key of keys) this.#refused.add(key);
    this.#losses = { ...this.#losses, ...losses };
    return true;
  }

  /** Leaves out one image at a time, the latest first. Then all since the model last spoke, and at last all. */
  #refuseOneImage(refusedImage: string): boolean {
    const keysFrom = (start: number) => this.#items.slice(start).flatMap(imageKeys);
    const untried = keysFrom(0).findLast((key) => !this.#known.has(key) && !this.#suspects.includes(key));
    if (this.#suspects.length < MAX_SUSPECTS && untried) {
      this.#refused.delete(this.#suspects.at(-1) ?? '');
      this.#suspects.push(untried);
      return this.#refuse([untried], { refusedImage });
    }
    const spoke = this.#items.findLastIndex(
      (item) => item.type === 'tool_call' || (item.type === 'message' && item.role === 'assistant'),
    );
    const fresh = keysFrom(spoke + 1);
    if (fresh.length > 1 && !fresh.every((key) => this.#refused.has(key))) {
      for (const key of this.#suspects) this.#refused.delete(key);
      return this.#refuse(fresh, { refusedImage });
    }
    return this.#refuse(keysFrom(0), { refusedImage });
  }
}
