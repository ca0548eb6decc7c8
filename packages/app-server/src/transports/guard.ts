import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

/** Cookies ignore ports, so the name carries it. */
export const cookieName = (request: IncomingMessage): string => `epiphany-${request.socket.localPort}`;

export function urlOf(request: IncomingMessage): URL | undefined {
  const url = `http://${request.headers.host}${request.url}`;
  return request.url?.startsWith('/') && URL.canParse(url) ? new URL(url) : undefined;
}

const digestOf = (text: string): Buffer => hash('sha256', text, 'buffer');

function offeredTokens(request: IncomingMessage, url: URL): string[] {
  const { authorization, cookie } = request.headers;
  const prefix = `${cookieName(request)}=`;
  const cookies = cookie?.split(/; */).filter((pair) => pair.startsWith(prefix)) ?? [];
  return [
    authorization?.replace(/^Bearer +/i, ''),
    url.searchParams.get('token'),
    ...cookies.map((pair) => pair.slice(prefix.length)),
  ].filter((token) => typeof token === 'string');
}

/** Why a request is turned away, if it is. Whoever gets through can run commands. */
export function objectionTo(
  request: IncomingMessage,
  { host, token }: { host: string; token?: string },
): { status: number; reason: string } | undefined {
  const url = urlOf(request);
  // Another site's name can be pointed at loopback, and then its pages would share our origin.
  if (
    !url ||
    (isLoopback(host) && !(isLoopback(url.hostname) && Number(url.port || 80) === request.socket.localPort))
  ) {
    return { status: 403, reason: 'This server answers only to its loopback address.' };
  }
  const { origin } = request.headers;
  if (origin !== undefined && origin !== url.origin)
    return { status: 403, reason: 'Pages from other origins may not connect.' };
  if (token && !offeredTokens(request, url).some((offered) => timingSafeEqual(digestOf(offered), digestOf(token)))) {
    return {
      status: 401,
      reason: 'This server needs its token. Open the address that Epiphany printed when it started.',
    };
  }
  return undefined;
}
