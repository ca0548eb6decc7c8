import { fuzzyFilter, Input, matchesKey, parseKey, type SelectItem, SelectList } from '@mariozechner/pi-tui';
import { oneLine } from '../format/layout.js';
import { bold, dim } from '../terminal/style.js';
import { printable } from '../terminal/text.js';
import { fit, listTheme } from './theme.js';

const VISIBLE_CHOICES = 8;
/** A letter this soon after one that answers nothing is part of a message, typed without looking. */
const TYPING_MS = 1000;

export interface Choice<T> {
  label: string;
  description?: string;
  /** A key that picks this choice at once. Where no choice has one, typing narrows the list. */
  key?: string;
  value: T;
}

/** A question with a list of answers. */
class Dialog<T> {
  readonly #title: string;
  readonly #choices: Choice<T>[];
  readonly #answer: (value: T | undefined) => void;
  readonly #hasKeys: boolean;
  #filter = '';
  #typedAt = 0;
  #list: SelectList;

  constructor(title: string, choices: Choice<T>[], answer: (value: T | undefined) => void) {
    this.#title = title;
    this.#choices = choices;
    this.#answer = answer;
    this.#hasKeys = choices.some(({ key }) => key);
    this.#list = this.#buildList();
  }

  render(width: number): string[] {
    const hint = this.#hasKeys ? '' : `  ${this.#filter || dim('type to narrow · Esc cancels')}`;
    return [fit(bold(this.#title) + hint, width), ...this.#list.render(width)];
  }

  handleInput(data: string): void {
    const key = parseKey(data);
    const picked = this.#choices.find((choice) => choice.key !== undefined && choice.key === key);
    const typed = key === 'space' ? ' ' : key?.length === 1 ? key : /^\P{C}+$/u.test(data) ? data : '';
    if (picked && !(typed && Date.now() - this.#typedAt < TYPING_MS)) return this.#answer(picked.value);
    if (typed) this.#typedAt = Date.now();

    if (this.#hasKeys || !(typed || matchesKey(data, 'backspace'))) return this.#list.handleInput(data);
    this.#filter = typed ? this.#filter + typed : this.#filter.replace(/.$/u, '');
    this.#list = this.#buildList();
  }

  #buildList(): SelectList {
    const items = this.#choices.map(
      ({ label, description, key }, index): SelectItem => ({
        value: String(index),
        label: printable(oneLine(key ? `${label} (${key})` : label)),
        description: description && printable(description),
      }),
    );
    const matching = fuzzyFilter(items, this.#filter, ({ label }) => label);
    const list = new SelectList(matching, VISIBLE_CHOICES, listTheme, {
      minPrimaryColumnWidth: 20,
      maxPrimaryColumnWidth: 56,
    });
    list.onSelect = ({ value }) => this.#answer(this.#choices[Number(value)]?.value);
    list.onCancel = () => this.#answer(undefined);
    return list;
  }
}

/** The questions that wait for the user. The first takes the editor's place. */
export class Dialogs {
  readonly #waiting: Pick<Dialog<unknown>, 'render' | 'handleInput'>[] = [];

  constructor(private readonly onChange: () => void) {}

  get current() {
    return this.#waiting[0];
  }

  /** Asks for a line of text. Resolves to undefined if the user cancels. */
  ask(title: string): Promise<string | undefined> {
    const input = new Input();
    input.focused = true;
    const dialog = {
      render: (width: number) => [fit(bold(title), width), ...input.render(width)],
      handleInput: (data: string) => input.handleInput(data),
    };
    this.#waiting.push(dialog);
    this.onChange();
    return new Promise<string | undefined>((resolve) => {
      input.onSubmit = resolve;
      input.onEscape = () => resolve(undefined);
    }).finally(() => this.#waiting.splice(this.#waiting.indexOf(dialog), 1));
  }

  /** Resolves to undefined if the user cancels, or if `signal` withdraws the question. */
  choose<T>(title: string, choices: Choice<T>[], signal?: AbortSignal): Promise<T | undefined> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(undefined);
      const answer = (value: T | undefined) => {
        if (this.#waiting.includes(dialog)) this.#waiting.splice(this.#waiting.indexOf(dialog), 1);
        this.onChange();
        resolve(value);
      };
      const dialog = new Dialog(title, choices, answer);
      signal?.addEventListener('abort', () => answer(undefined));
      this.#waiting.push(dialog);
      this.onChange();
    });
  }
}
