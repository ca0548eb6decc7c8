const encoder = new TextEncoder();

/** At most `limit` bytes of UTF-8, cut on a code point and marked with an ellipsis. */
export function clipBytes(text: string, limit: number): string {
  if (text.length <= limit && Buffer.byteLength(text) <= limit) return text;
  const { read } = encoder.encodeInto(text, new Uint8Array(Math.max(0, limit - Buffer.byteLength('…'))));
  return `${text.slice(0, read)}…`;
}
