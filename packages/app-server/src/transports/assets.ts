import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { cookieName, urlOf } from './guard.js';

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.woff2', 'font/woff2'],
]);

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-cache',
};

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

/** Serves the page from memory. No request is ever turned into a path on disk. */
export function assetServer(
  folder: string,
  token: string,
): (request: IncomingMessage, response: ServerResponse) => void {
  const files = new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => MEDIA_TYPES.has(extname(name)))
      .map((name) => [`/${name}`, readFileSync(join(folder, name))]),
  );
  return (request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') return sendText(response, 405, 'Only GET is served.');
    const url = urlOf(request);
    // Each view has its own URL, and the one page shows them all.
    const name = extname(url?.pathname ?? '') === '' ? '/index.html' : (url?.pathname ?? '');
    const file = files.get(name);
    if (!file) return sendText(response, 404, 'There is no such file.');
    if (url?.searchParams.has('token'))
      response.setHeader('set-cookie', `${cookieName(request)}=${token}; Path=/; HttpOnly; SameSite=Strict`);
    response.writeHead(200, { ...HEADERS, 'content-type': MEDIA_TYPES.get(extname(name)) }).end(file);
  };
}
