import type { Objection } from './failures/wordings.js';
import type { Target } from './history.js';
import type { ModelAnswer, ModelItem, ModelRequest, Provider } from './port.js';
import { wires } from './wires/index.js';

interface Refusals {
  items: WeakSet<ModelItem>;
  strictTemplate: boolean;
}

/** What each model has refused, so that later requests extend the one that worked and are not refused first. */
const refusalsByModel = new Map<string, Refusals>();

const hasImages = (item: ModelItem) =>
  item.type === 'message'
    ? item.content.some((part) => part.type === 'image')
    : item.type === 'tool_output' && Boolean(item.images?.length);

/**
 * What one request gives up to be accepted. A history is sent again with every turn, so without this one refused
 * item would end its thread for good.
 */
export class Concessions implements Target {
  readonly source: string;
  readonly takesFreeform: boolean;
  readonly takesToolImages: boolean;
  readonly #items: readonly ModelItem[];
  readonly #known: Refusals;
  readonly #made = new Set<Objection>();
  readonly #dropped = new Set<ModelItem>();

  constructor(provider: Provider, { model, items }: ModelRequest) {
    this.source = `${provider.id}/${provider.wireApi}/${model}`;
    this.takesFreeform = wires[provider.wireApi].takesFreeform?.(model) ?? false;
    this.takesToolImages = wires[provider.wireApi].takesToolImages;
    this.#items = items;
    const key = `${provider.baseUrl} ${this.source}`;
    this.#known = refusalsByModel.get(key) ?? { items: new WeakSet(), strictTemplate: false };
    refusalsByModel.set(key, this.#known);
  }

  get strictTemplate(): boolean {
    return this.#known.strictTemplate || this.#made.has('template');
  }

  refuses(item: ModelItem): boolean {
    return this.#known.items.has(item) || this.#dropped.has(item);
  }

  /** Gives way to an objection. False if there is nothing left to give. */
  concede(objection: Objection): boolean {
    if (objection === 'template') {
      if (this.strictTemplate) return false;
    } else {
      const isOurs = (item: ModelItem) => item.type === 'reasoning' && item.sealed?.source === this.source;
      const items = this.#items
        .filter(objection === 'images' ? hasImages : isOurs)
        .filter((item) => !this.refuses(item));
      if (items.length === 0) return false;
      for (const item of items) this.#dropped.add(item);
    }
    this.#made.add(objection);
    return true;
  }

  /** The request went through, so what was given up was indeed the trouble. */
  keep(): Pick<ModelAnswer, 'droppedReasoning' | 'droppedImages'> {
    this.#known.strictTemplate = this.strictTemplate;
    for (const item of this.#dropped) this.#known.items.add(item);
    return {
      ...(this.#made.has('reasoning') && { droppedReasoning: true }),
      ...(this.#made.has('images') && { droppedImages: true }),
    };
  }
}
