import { errnoOf, messageOf } from '@epiphany/protocol';
import { isLoopback, shown } from '../address.js';
import type { Provider } from '../port.js';
import { builtInProvider } from '../providers.js';
import { Failure } from './failure.js';
import { quote } from './quote.js';

/** A failure below HTTP, on the way to `url` or to the proxy before it. */
export function connectionFailure(cause: unknown, provider: Provider, url: URL, proxy: URL | undefined): Failure {
  const code = errnoOf(cause) ?? '';
  const detail = quote(messageOf(cause), provider) || code;
  const failure = (message: string, maxRetries?: number) =>
    new Failure({ kind: 'connection', message }, { maxRetries });
  const setting = `the base_url of provider "${provider.id}"`;
  const check = `check ${proxy ? 'HTTPS_PROXY and HTTP_PROXY' : setting}`;

  if (code === 'ECONNREFUSED') {
    const start = isLoopback(url) ? `${builtInProvider(provider.id)?.start ?? 'start the model server'}, or ` : '';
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
