import { hash } from 'node:crypto';

/** The id by which the model asks for a stored text again. It comes from the text, so no record has to hold it. */
export const textIdOf = (text: string): string => hash('sha256', text).slice(0, 10);
