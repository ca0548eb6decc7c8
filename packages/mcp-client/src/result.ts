import { isDeepStrictEqual } from 'node:util';
import { isObject, messageOf, type StoredImage, type ToolResult } from '@epiphany/protocol';
import { type Blobs, storeImage } from '@epiphany/rollout';
import type { CallToolResult } from '@modelcontextprotocol/client';

/** A shorter string costs little, and may be an id or a hash. */
const MIN_BYTES_LENGTH = 200;

function isJsonOf(text: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(text), value);
  } catch {
    return false;
  }
}

/** Servers repeat structured content as text, for older clients, or wrap their text in an object of one key. */
function isRepeated(structured: unknown, { content }: CallToolResult): boolean {
  const values = isObject(structured) ? Object.values(structured) : [];
  const wrapped = values.length === 1 ? values[0] : undefined;
  if (content.length > 0 && isDeepStrictEqual(wrapped, content)) return true;
  return content.some((part) => part.type === 'text' && (part.text === wrapped || isJsonOf(part.text, structured)));
}

/** As JSON, without the bytes of the result's parts, of objects shaped like those, or of `data:` addresses. */
function withoutBytes(structured: unknown, known: ReadonlySet<string>): string {
  return JSON.stringify(structured, function (this: Record<string, unknown>, key, value: unknown) {
    if (typeof value !== 'string' || value.length < MIN_BYTES_LENGTH) return value;
    const shaped = (key === 'data' || key === 'blob') && 'mimeType' in this && /^[\w+/=-]+$/.test(value);
    return shaped || known.has(value) || /^data:[^,]*;base64,/.test(value) ? '[Bytes are left out.]' : value;
  });
}

/** An MCP tool's result as a model can read it. Bytes that are no image are named, and never pasted. */
export function toolResultOf(result: CallToolResult, blobs: Blobs): ToolResult {
  const { content, structuredContent } = result;
  const encoded = new Set<string>();
  const images: StoredImage[] = [];
  const binary = (what: string, base64: string, mimeType = 'unknown type'): string[] => {
    encoded.add(base64);
    const bytes = Buffer.from(base64, 'base64');
    if (!mimeType.startsWith('image/')) return [`[${what} (${mimeType}, ${bytes.length} bytes) is left out.]`];
    try {
      images.push(storeImage(blobs, bytes, 'An image in the result'));
      return [];
    } catch (error) {
      return [messageOf(error)];
    }
  };
  const texts = content.flatMap((part) => {
    switch (part.type) {
      case 'text':
        return part.text;
      case 'image':
        return binary('An image', part.data, 'image/*');
      case 'audio':
        return binary('Audio', part.data, part.mimeType);
      case 'resource_link':
        return `Resource ${[part.name, part.uri.replace(/^(data:[^,]*),.*/s, '$1'), part.description].filter(Boolean).join(': ')}`;
      case 'resource': {
        const { resource } = part;
        return 'text' in resource
          ? `Resource ${resource.uri}:\n${resource.text}`
          : binary(`Resource ${resource.uri}`, resource.blob, resource.mimeType);
      }
    }
  });
  if (structuredContent !== undefined && !isRepeated(structuredContent, result))
    texts.push(withoutBytes(structuredContent, encoded));
  const output = texts.join('\n') || 'Done.';
  return { output, images: images.length > 0 ? images : undefined, structured: structuredContent };
}
