import type { Provider } from './port.js';

/** The address of `path` under the provider's base URL, or undefined if that is no HTTP URL. */
export function endpoint({ baseUrl, queryParams = {} }: Provider, path: string): URL | undefined {
  if (!/^\s*https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) return undefined;
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/+$/, '') + path;
  for (const [name, value] of Object.entries(queryParams)) url.searchParams.set(name, value);
  return url;
}

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);

/** An address fit for a message: without its password and query, which can hold keys. */
export const shown = (url: URL): string => url.origin + url.pathname;
