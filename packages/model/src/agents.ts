import type { Agent } from 'node:http';
import { isLoopback } from './address.js';

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'];
/** Connections are kept between requests, for a minute at most. They never keep the process alive. */
const POOLED = { keepAlive: true, timeout: 60_000 };

const agents = new Map<string, Agent>();

/** Loaded on first use, so that a process which calls no model, or only a local one, does not pay for TLS. */
export const clientFor = (url: URL) =>
  url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');

/** The proxy that the environment names for `url`. This machine is always reached directly. */
export async function proxyFor(url: URL): Promise<URL | undefined> {
  if (isLoopback(url) || !PROXY_VARIABLES.some((name) => process.env[name])) return undefined;
  const { getProxyForUrl } = await import('proxy-from-env');
  const proxy = getProxyForUrl(url.href);
  if (!proxy) return undefined;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  throw new Error('the proxy that the environment names is not an http:// or https:// address');
}

export async function agentFor(url: URL, proxy: URL | undefined): Promise<Agent> {
  const key = `${url.protocol} ${proxy?.href}`;
  const agent = agents.get(key) ?? (await createAgent(url, proxy));
  agents.set(key, agent);
  return agent;
}

async function createAgent(url: URL, proxy: URL | undefined): Promise<Agent> {
  if (!proxy) return new (clientFor(url).Agent)(POOLED);
  if (url.protocol === 'https:') return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, POOLED);
  return new (await import('http-proxy-agent')).HttpProxyAgent(proxy, POOLED);
}
