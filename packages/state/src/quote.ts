/** Words that change what the rest of their sentence asks for. */
const QUALIFIER =
  /\b(not|never|no|nor|avoid|stop|without|unless|except|until|if|when|only|instead|rather)\b|n['’]?t\b/i;
const SENTENCE_END = /[.!?](?=\s|$)|[\n。！？]/g;
const MIN_LENGTH = 4;

/** Matches a text however its spaces, capitals and quotation marks were retyped. */
function patternOf(quote: string): RegExp {
  const source = quote
    .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['‘’"“”]/g, `['‘’"“”]`);
  return new RegExp(`${/^\w/.test(quote) ? '\\b' : ''}${source}${/\w$/.test(quote) ? '\\b' : ''}`, 'i');
}

/**
 * The user's own words for a quote, from the latest message that has them. A part of a sentence must not say more
 * than the whole, so a "never" before it or an "unless" after it comes along.
 */
export function findQuote(given: string, messages: readonly string[]): string | undefined {
  const quote = given
    .trim()
    .replace(/^["“](.*)["”]$/s, '$1')
    .replace(/[.!。\s]+$/, '');
  if (quote.length < MIN_LENGTH) return undefined;
  const pattern = patternOf(quote);
  for (const message of messages.toReversed()) {
    const match = pattern.exec(message);
    if (!match) continue;
    const [start, end] = [match.index, match.index + match[0].length];
    const before = message.slice(0, start).split(SENTENCE_END).at(-1) ?? '';
    const after = message.slice(end).split(SENTENCE_END)[0] ?? '';
    const stop =
      message[end + (QUALIFIER.test(after) ? after.length : 0)] === '.' && given.trim().endsWith('.') ? '.' : '';
    return `${QUALIFIER.test(before) ? before : ''}${match[0]}${QUALIFIER.test(after) ? after : ''}${stop}`.trim();
  }
  return undefined;
}
