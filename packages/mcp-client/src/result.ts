import { isDeepStrictEqual } from 'node:util';
import { messageOf, type StoredImage, type ToolResult } from '@epiphany/protocol';
import { type Blobs, storeImage } from '@epiphany/rollout';
import type { CallToolResult } from '@modelcontextprotocol/client';

function isJsonOf(text: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(text), value);
  } catch {
    return false;
  }
}

/** An MCP tool's result as a model can read it. Bytes that are no image are named, and never pasted. */
export function toolResultOf({ content, structuredContent }: CallToolResult, blobs: Blobs): ToolResult {
  const images: StoredImage[] = [];
  const binary = (what: string, base64: string, mimeType = 'unknown type'): string[] => {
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
  // Many servers repeat it as text, for older clients.
  if (structuredContent !== undefined && !texts.some((text) => isJsonOf(text, structuredContent)))
    texts.push(JSON.stringify(structuredContent));
  const output = texts.join('\n') || 'Done.';
  return { output, images: images.length > 0 ? images : undefined, structured: structuredContent };
}
