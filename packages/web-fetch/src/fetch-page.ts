import { MIMEType } from 'node:util';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { markdownOf } from './markdown.js';

const MAX_BYTES = 2 * 2 ** 20;
const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 30_000;
const TEXT = /^text\/|[/+](json|xml|javascript|yaml|toml)$/;

export interface Page {
  /** After redirects. */
  url: string;
  text: string;
  /** Only its first 2 MB were read. */
  isCut: boolean;
}

interface FetchOptions {
  /** Called before a redirect is followed to another host. It throws to refuse. */
  beforeRedirect: (url: URL) => Promise<void>;
  signal?: AbortSignal;
  /** For all the requests together, less the time in `beforeRedirect`. */
  timeoutMs?: number;
}

export function webAddress(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new EpiphanyError(
    'invalidParams',
    `${base ? 'The redirect' : 'url'} must be an http or https URL, with no password.`,
  );
}

async function bodyOf(response: Response): Promise<{ text: string; isCut: boolean; isHtml: boolean }> {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const type = new MIMEType(response.headers.get('content-type')?.split(',')[0] || 'text/plain');
  if (!TEXT.test(type.essence)) throw new Error(`it is ${type.essence}, not text`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_BYTES) break;
  }
  const [bytes, isHtml] = [Buffer.concat(chunks).subarray(0, MAX_BYTES), type.subtype.includes('html')];
  const { default: sniff } = await import('html-encoding-sniffer');
  const label = type.params.get('charset') ?? undefined;
  const hints = { xml: !isHtml, transportLayerEncodingLabel: label, defaultEncoding: 'UTF-8' };
  return { text: new TextDecoder(sniff(bytes, hints)).decode(bytes), isCut: size > MAX_BYTES, isHtml };
}

/** A page as Markdown, or other text as it is. No cookie or credential is sent. */
export async function fetchPage(
  address: string,
  { beforeRedirect, signal, timeoutMs = TIMEOUT_MS }: FetchOptions,
): Promise<Page> {
  let [url, leftMs] = [webAddress(address), timeoutMs];
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const [ending, start] = [new AbortController(), Date.now()];
    const timer = setTimeout(() => ending.abort(new Error(`it took more than ${timeoutMs / 1000} s`)), leftMs);
    let answer: Awaited<ReturnType<typeof bodyOf>> | string;
    try {
      const response = await fetch(url, {
        redirect: 'manual',
        headers: { accept: 'text/markdown, text/html;q=0.9, */*;q=0.5', 'user-agent': 'Epiphany' },
        signal: signal ? AbortSignal.any([signal, ending.signal]) : ending.signal,
      });
      answer =
        (response.status >= 300 && response.status < 400 && response.headers.get('location')) ||
        (await bodyOf(response));
    } catch (error) {
      signal?.throwIfAborted();
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      throw new Error(`${url.href} could not be fetched: ${messageOf(cause) || 'no connection'}.`, { cause: error });
    } finally {
      clearTimeout(timer);
      ending.abort();
    }
    if (typeof answer !== 'string')
      return {
        url: url.href,
        text: answer.isHtml ? await markdownOf(answer.text, url.href, signal) : answer.text,
        isCut: answer.isCut,
      };
    leftMs -= Date.now() - start;
    const next = webAddress(answer, url);
    if (next.host !== url.host) await beforeRedirect(next);
    url = next;
  }
  throw new EpiphanyError('limitExceeded', `${address} redirects more than ${MAX_REDIRECTS} times.`);
}
