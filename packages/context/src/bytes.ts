const encoder = new TextEncoder();

export function bytesOf(text: string): number {
  return Buffer.byteLength(text);
}

/** At most `limit` bytes of UTF-8, cut on a code point and marked with an ellipsis. */
export function clipBytes(text: string, limit: number): string {
  if (text.length <= limit && bytesOf(text) <= limit) return text;
  const { read } = encoder.encodeInto(text, new Uint8Array(Math.max(0, limit - bytesOf('…'))));
  return `${text.slice(0, read)}…`;
}
