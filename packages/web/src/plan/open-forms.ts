import type { EpiphanyThreadState } from '@epiphany/protocol';
import { flushSync } from 'react-dom';
import { drafts, useDraftsUnder } from '../data/drafts.js';
import { type Form, startingValues } from './forms.js';
import type { Edit } from './save-edit.js';

// A form is open for as long as it has a draft, so it outlasts a reload, another view and the opening of another.

export type FormDraft = Pick<Edit, 'base' | 'draft'>;

const prefixOf = (owner: string, noun: string): string => `${owner} form ${noun} `;

export const formKey = (owner: string, { noun, id = noun }: Form): string => prefixOf(owner, noun) + id;

/** Gives a form its draft, unless it has one, and then the focus. */
export function openDraft(key: string, fresh: object): void {
  flushSync(() => drafts.set(key, drafts.get(key) || JSON.stringify(fresh)));
  document.querySelector<HTMLElement>(`[data-form="${CSS.escape(key)}"] textarea`)?.focus();
}

export function openForm(owner: string, form: Form, state: EpiphanyThreadState): void {
  const fresh: FormDraft = { base: form.read(state), draft: startingValues(form, state) };
  openDraft(formKey(owner, form), fresh);
}

/** The ids of the records of one kind that have a form open. */
export const useOpenForms = (owner: string, noun: string): string[] => useDraftsUnder(prefixOf(owner, noun));
