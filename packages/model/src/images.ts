import { imageDimensionsFromData } from 'image-dimensions';
import type { ModelItem, Part } from './port.js';
import { remembered } from './remembered.js';

// The strictest provider's limits, Anthropic's: its size for a request of many images, and 5 MB as base64.
const MAX_SIDE = 2000;
const MAX_BYTES = 3_900_000;
/** Decoding takes four bytes a pixel, however small the file. */
const MAX_DECODED_PIXELS = 110_000_000;
const JPEG_QUALITY = 80;
const NO_IMAGE = '[An image is left out here, because the model server refused it.]';

export function imagesOf(item: ModelItem): string[] {
  if (item.type === 'message') return item.content.flatMap((part) => (part.type === 'image' ? [part.url] : []));
  return (item.type === 'tool_output' && item.images) || [];
}

/** The item with these images in place of its own, in order, and a note for each that is undefined. */
export function withImages(item: ModelItem, urls: readonly (string | undefined)[]): ModelItem {
  if (item.type === 'tool_output') {
    const notes = urls.flatMap((url) => (url ? [] : [NO_IMAGE]));
    return { ...item, output: [item.output, ...notes].join('\n'), images: urls.filter((url) => url !== undefined) };
  }
  if (item.type !== 'message') return item;
  let next = 0;
  const content = item.content.map((part): Part => {
    if (part.type !== 'image') return part;
    const url = urls[next++];
    return url ? { type: 'image', url } : { type: 'text', text: NO_IMAGE };
  });
  return { ...item, content };
}

/** An image that cannot be decoded here is left for the server to judge. */
async function scaled(url: string): Promise<string> {
  const header = /^data:[^,]*;base64,/.exec(url)?.[0];
  if (!header) return url;
  const bytes = Buffer.from(url.slice(header.length), 'base64');
  const { width = 0, height = 0 } = imageDimensionsFromData(new Uint8Array(bytes)) ?? {};
  const side = Math.max(width, height);
  if (side === 0 || width * height > MAX_DECODED_PIXELS || (side <= MAX_SIDE && bytes.length <= MAX_BYTES)) return url;

  const { PhotonImage, resize, SamplingFilter } = await import('@silvia-odwyer/photon-node');
  let image: InstanceType<typeof PhotonImage> | undefined;
  try {
    image = PhotonImage.new_from_byteslice(bytes);
    for (let scale = Math.min(1, MAX_SIDE / side); ; scale *= 0.7) {
      const length = (pixels: number) => Math.max(1, Math.round(pixels * scale));
      const small = resize(image, length(width), length(height), SamplingFilter.Triangle);
      // PNG keeps a screenshot's text sharp, and its transparency.
      const png = header.includes('jpeg') ? undefined : small.get_bytes();
      const [type, data] = png && png.length <= MAX_BYTES ? ['png', png] : ['jpeg', small.get_bytes_jpeg(JPEG_QUALITY)];
      small.free();
      if (data.length <= MAX_BYTES) return `data:image/${type};base64,${Buffer.from(data).toString('base64')}`;
    }
  } catch {
    return url;
  } finally {
    image?.free();
  }
}

const fitted = remembered(async (item: ModelItem): Promise<ModelItem> => {
  const urls = imagesOf(item);
  const fitting = await Promise.all(urls.map(scaled));
  return fitting.every((url, index) => url === urls[index]) ? item : withImages(item, fitting);
});

/** The items, with each image scaled down to what every provider takes. The same item always gives the same object. */
export async function withFittingImages(items: readonly ModelItem[]): Promise<ModelItem[]> {
  const result = [...items];
  for (const [index, item] of items.entries()) if (imagesOf(item).length > 0) result[index] = await fitted(item);
  return result;
}
