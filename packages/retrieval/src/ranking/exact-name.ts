import type { Corpus } from '../indexing/corpus.js';
import { DEFINITION_RANK } from '../text/definitions.js';
import { isUnspaced, MAX_IDENTIFIER_LENGTH, termsOf } from '../text/words.js';

/** A query that is one symbol: `url_for`, `Flask.make_response`, `Session::save()`. */
export interface ExactName {
  name: string;
  owner: string | undefined;
  /** The term that every use of it has. */
  term: string;
}

const SEPARATOR = /\.prototype\.|::|->|[.#:\\]/;
const PART = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;

/** A plain word may be a question, so it is a name only if the source defines a function or a type by it. */
export function exactNameOf(corpus: Corpus, query: string): ExactName | undefined {
  if (query.length > 4 * MAX_IDENTIFIER_LENGTH) return undefined;
  const parts = query
    .trim()
    .replace(/^[`'"]?[.$@]?|[?!]?(\(\))?[`'"]?$/g, '')
    .split(SEPARATOR);
  if (!parts.every((part) => PART.test(part))) return undefined;
  const [name = '', owner] = parts.toReversed();
  const terms = termsOf(name);
  const term = terms.at(-1);
  if (term === undefined) return undefined;
  const { ids, counts } = corpus.matches('symbol', name);
  const isDefined = ids.some(
    (id, at) => corpus.files[id]?.record.role === 'source' && counts[at]! >= DEFINITION_RANK.function,
  );
  const looksLikeCode = (terms.length > 1 && !isUnspaced(name)) || name.includes('_');
  return isDefined || looksLikeCode ? { name, owner, term } : undefined;
}
