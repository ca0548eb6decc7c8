import type { IncomingHttpHeaders } from 'node:http';
import { isObject } from '@epiphany/protocol';
import { shown } from '../address.js';
import { parseObject } from '../json.js';
import type { ModelFailure, Provider } from '../port.js';
import { builtInProvider } from '../providers.js';
import { Failure, withRemedy } from './failure.js';
import { quote } from './quote.js';
import { meaningOf } from './wordings.js';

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
  const { error, advice } = reportedFailure(provider, url, unwrapped(text), status);
  return new Failure(error, { ...advice, waitMs: waitIn(headers) ?? advice.waitMs });
}

/** Gemini puts its error in a list. */
const unwrapped = (text: string): unknown => parseObject(text.trim().replace(/^\[(.*)\]$/s, '$1')) ?? text;

/** An error that the server described, in a response's body or, with no `status`, inside a stream. */
export function reportedFailure(provider: Provider, url: URL, reported: unknown, status?: number): Failure {
  const words = wordsIn(reported).toLowerCase();
  const code = status ?? statusIn(reported);
  const meaning = meaningOf(words, (kindOfStatus(code) ?? 'badRequest') === 'badRequest');
  // Refusals by policy also come with 403, which is then no fault of the key, and with 500, which no wait will mend.
  const isFinal = meaning.remedy || (meaning.declined && (code === 403 || code === 500));
  const byStatus = isFinal ? undefined : kindOfStatus(code);
  // A 429 or a 401 may come with the type `invalid_request_error`, which says less than the status does.
  const kind = meaning.kind && (meaning.kind !== 'badRequest' || !byStatus) ? meaning.kind : (byStatus ?? 'server');
  const said = quote(messageIn(reported), provider) || 'no reason given';
  const message = `${shown(url)} ${status ? `answered HTTP ${status}` : 'failed'}: ${said}`;
  // What a gateway or a busy server says is not about the request.
  const objection = (status ?? 0) > 500 ? undefined : meaning.objection;
  const remedy = meaning.remedy ?? remedyFor(kind, status, provider);
  const { contextWindow, waitMs } = meaning;
  return new Failure(
    {
      kind,
      message: remedy ? withRemedy(message, remedy) : message,
      ...(contextWindow && { contextWindow }),
      ...(status && { httpStatus: status }),
    },
    {
      waitMs,
      objection,
      words,
      unexplained: kind === 'badRequest' && (code === 400 || code === 422) && !objection && !meaning.declined,
    },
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
  const fields = depth < 3 ? Object.entries(reported).filter(([key]) => key !== 'flagged_input') : [];
  return fields.map(([key, value]) => `${key}: ${wordsIn(value, key === 'raw' ? 0 : depth + 1)}`).join('\n');
}

function messageIn(reported: unknown): string {
  // Of a web page only the title is worth reading, and of a template's trace only the end.
  if (typeof reported === 'string') return /(?:<title>|Jinja Exception: )([^<]+)/i.exec(reported)?.[1] ?? reported;
  const inner = isObject(reported) && (reported.error ?? reported.message ?? reported.detail);
  if (!inner) return JSON.stringify(reported ?? undefined) ?? '';
  // OpenRouter says only "Provider returned error", and has the provider's own error beside it.
  const raw = isObject(reported.metadata) ? reported.metadata.raw : undefined;
  return raw ? `${messageIn(inner)}: ${messageIn(typeof raw === 'string' ? unwrapped(raw) : raw)}` : messageIn(inner);
}

function remedyFor(kind: ModelFailure['kind'], status: number | undefined, provider: Provider): string | undefined {
  const envKey = provider.envKey ?? builtInProvider(provider.id)?.envKey;
  if (status === 407) return "Put the proxy's user and password in HTTPS_PROXY.";
  if (status === 404 || status === 405) {
    return `Check the model's name, and the base_url and wire_api of provider "${provider.id}".`;
  }
  if (kind === 'quota') return "Check the account's credit and limits.";
  if (kind !== 'auth') return undefined;
  if (!envKey) return `If provider "${provider.id}" needs a key, name its variable in env_key.`;
  return provider.apiKey ? `Check the key in ${envKey}.` : `Set ${envKey} to your key.`;
}

function waitIn(headers: IncomingHttpHeaders): number | undefined {
  const after = headers['retry-after'] ?? '';
  const waits = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}
