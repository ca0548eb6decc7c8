const MAX_TERMS = 24;
/** Words that a question is made of, which would light up every comment. */
const FILLER = /^(?:and|are|does|for|from|how|that|the|this|what|when|where|which|why|with)$/i;

/** Matches the query's words, and the parts of its identifiers, in any letter case. It has one capturing group. */
export function termsPattern(query: string): RegExp | undefined {
  const words = query.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  const parts = words.flatMap((word) => word.split(/_|(?<=\p{Ll})(?=\p{Lu})/u));
  const stems = parts.map((part) => part.replace(/(?<=\w{4})(?:ing|ed|s)$/, ''));
  const telling = (term: string): boolean => (term.length > 2 || /[^ -~]/.test(term)) && !FILLER.test(term);
  const terms = [...new Set([...words, ...parts, ...stems].filter(telling))].slice(0, MAX_TERMS);
  // The longest first, so that a whole identifier wins over its first part.
  const choice = (terms.length > 0 ? terms : words.slice(0, MAX_TERMS)).toSorted((a, b) => b.length - a.length);
  return choice.length > 0 ? new RegExp(`(${choice.join('|')})`, 'iu') : undefined;
}
