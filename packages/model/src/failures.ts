import type { IncomingHttpHeaders } from 'node:http';
import { stripVTControlCharacters } from 'node:util';
import { isLoopback, shown } from './address.js';
import { isObject, parseObject } from './json.js';
import type { ModelFailure, Provider } from './port.js';
import { builtInProviders } from './providers.js';
import { meaningOf, type Objection } from './wordings.js';

const MAX_QUOTE_LENGTH = 600;
const NEEDS_TEMPLATE = "The model's chat template refuses the conversation: use a model that supports tool calls.";

interface Advice {
  /** Fewer retries than the provider allows, where more would only keep the user waiting. */
  maxRetries?: number;
  /** How long the server asks to be left alone. */
  waitMs?: number;
  objection?: Objection;
}

/** A failed attempt: what the user is told, and what the retry loop should know. */
export class Failure extends Error {
  readonly error: ModelFailure;
  readonly advice: Advice;

  constructor(error: ModelFailure, advice: Advice = {}) {
    super(error.message);
    this.error = error;
    this.advice = advice;
  }
}

export const ABORTED = new Failure({ kind: 'aborted', message: 'The request was interrupted.' });

interface HttpError {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

export function httpFailure(provider: Provider, url: URL, { status, headers, text }: HttpError): Failure {
  if (status < 400) {
    const to = headers.location && URL.parse(headers.location, url.href);
    const message =
      `${shown(url)} redirects${to ? ` to ${shown(to)}` : ''}. Redirects are not followed, so that no key goes astray. ` +
      `If you trust the new address, put it in the base_url of provider "${provider.id}".`;
    return new Failure({ kind: 'badRequest', message, httpStatus: status });
  }
  const { error, advice } = reportedFailure(provider, url, parseObject(text) ?? text, status);
  return new Failure(error, { ...advice, waitMs: waitIn(headers) ?? advice.waitMs });
}

/** An error that the server described, in a response's body or, with no `status`, inside a stream. */
export function reportedFailure(provider: Provider, url: URL, reported: unknown, status?: number): Failure {
  const meaning = meaningOf(wordsIn(reported));
  const byStatus = kindOfStatus(status ?? statusIn(reported));
  // A 429 or a 401 may come with the type `invalid_request_error`, which says less than the status does.
  const kind = meaning.kind && (meaning.kind !== 'badRequest' || !byStatus) ? meaning.kind : (byStatus ?? 'server');
  const said = quote(messageIn(reported), provider) || 'no reason given';
  const message = `${shown(url)} ${status ? `answered HTTP ${status}` : 'failed'}: ${said}`;
  // What a gateway or a busy server says is not about the request.
  const objection = (status ?? 0) > 500 ? undefined : meaning.objection;
  const remedy = objection === 'template' ? NEEDS_TEMPLATE : remedyFor(kind, status, provider);
  const { contextWindow, waitMs } = meaning;
  return new Failure(
    {
      kind,
      message: remedy ? `${message.replace(/\.+$/, '')}. ${remedy}` : message,
      ...(contextWindow && { contextWindow }),
      ...(status && { httpStatus: status }),
    },
    { waitMs, objection },
  );
}

function kindOfStatus(status: number | undefined): ModelFailure['kind'] | undefined {
  if (status === undefined) return undefined;
  if (status === 401 || status === 403 || status === 407) return 'auth';
  if (status === 402) return 'quota';
  if (status === 413) return 'overflow';
  if (status === 429) return 'rateLimit';
  return status === 408 || status === 409 || (status >= 500 && status !== 501) ? 'server' : 'badRequest';
}

/** Inside a stream, llama.cpp and vLLM give the status as the error's code. */
function statusIn(reported: unknown): number | undefined {
  if (!isObject(reported)) return undefined;
  const { code, error } = reported;
  return typeof code === 'number' && code >= 400 && code < 600 ? code : statusIn(error);
}

/** An error's codes and messages. Its lists, and the tails of long messages, often echo the request, and are left out. */
function wordsIn(reported: unknown, depth = 0): string {
  if (!isObject(reported)) return ['string', 'number'].includes(typeof reported) ? String(reported).slice(0, 2000) : '';
  const fields = depth < 3 ? Object.entries(reported) : [];
  return fields.map(([key, value]) => `${key}: ${wordsIn(value, depth + 1)}`).join('\n');
}

function messageIn(reported: unknown): string {
  // Of a web page only the title is worth reading, and of a template's trace only the end.
  if (typeof reported === 'string') return /(?:<title>|Jinja Exception: )([^<]+)/i.exec(reported)?.[1] ?? reported;
  const inner = isObject(reported) && (reported.error ?? reported.message ?? reported.detail);
  return inner ? messageIn(inner) : (JSON.stringify(reported ?? undefined) ?? '');
}

function remedyFor(kind: ModelFailure['kind'], status: number | undefined, provider: Provider): string | undefined {
  const envKey = provider.envKey ?? builtInProviders[provider.id]?.envKey;
  if (status === 407) return "Put the proxy's user and password in HTTPS_PROXY.";
  if (status === 404 || status === 405) {
    return `Check the model's name, and the base_url and wire_api of provider "${provider.id}".`;
  }
  if (kind === 'quota') return "Check the account's credit and limits.";
  if (kind !== 'auth') return undefined;
  if (!envKey) return `If provider "${provider.id}" needs a key, name its variable in env_key.`;
  return provider.apiKey ? `Check the key in ${envKey}.` : `Set ${envKey} to your key.`;
}

/** A server's words, fit to show and to store: one short line, without the keys that some servers echo. */
export function quote(text: string, { apiKey, headers, queryParams }: Provider): string {
  const named = Object.entries({ ...headers, ...queryParams }).filter(([name]) => /key|token|secret|auth/i.test(name));
  const secrets = [apiKey ?? '', ...named.map(([, value]) => value)].flatMap((value) => value.match(/\S{8,}/g) ?? []);
  const hidden = secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
  const line = stripVTControlCharacters(hidden.slice(0, 4 * MAX_QUOTE_LENGTH))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return (line.length > MAX_QUOTE_LENGTH ? `${line.slice(0, MAX_QUOTE_LENGTH)}…` : line).toWellFormed();
}

function waitIn(headers: IncomingHttpHeaders): number | undefined {
  const after = headers['retry-after'] ?? '';
  const waits = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

/** A failure below HTTP, on the way to `url` or to the proxy before it. */
export function connectionFailure(cause: unknown, provider: Provider, url: URL, proxy: URL | undefined): Failure {
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  const detail = quote(cause instanceof Error ? cause.message : String(cause), provider) || code;
  const failure = (message: string, maxRetries?: number) =>
    new Failure({ kind: 'connection', message }, { maxRetries });
  const setting = `the base_url of provider "${provider.id}"`;
  const check = `check ${proxy ? 'HTTPS_PROXY and HTTP_PROXY' : setting}`;

  if (code === 'ECONNREFUSED') {
    const start = isLoopback(url) ? `${builtInProviders[provider.id]?.start ?? 'start the model server'}, or ` : '';
    return failure(`Nothing listens at ${(proxy ?? url).origin}; ${start}${check}.`, isLoopback(proxy ?? url) ? 2 : 4);
  }
  if (code === 'ENOTFOUND')
    return failure(`The host ${(proxy ?? url).hostname} is unknown; ${check}, and the network.`, 2);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    const remedy = 'If a private authority signed it, name that certificate in NODE_EXTRA_CA_CERTS.';
    return failure(`The certificate of ${url.origin} is not trusted (${detail}). ${remedy}`, 0);
  }
  if (code === 'EPROTO' || /^(?:ERR_SSL|HPE)_/.test(code)) {
    return failure(`${(proxy ?? url).origin} does not speak that protocol; ${check}, and its http or https.`, 0);
  }
  if (code === '' || code.startsWith('ERR_INVALID')) {
    return new Failure({
      kind: 'badRequest',
      message: `No request can be made to provider "${provider.id}": ${detail}.`,
    });
  }
  return failure(`The connection to ${shown(url)} was lost (${detail}).`);
}
