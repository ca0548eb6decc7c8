import { createParser, ParseError } from 'eventsource-parser';
import { shown } from './address.js';
import { Failure } from './failures/failure.js';
import { quote } from './failures/quote.js';
import { reportedFailure } from './failures/reported.js';
import { readText, type Reply } from './http.js';
import { parseObject } from './json.js';
import type { ModelAnswer, Provider } from './port.js';
import type { Answer, Unusable } from './wires/answer.js';
import { wires } from './wires/index.js';
import type { Reader } from './wires/wire.js';

const MB = 1024 * 1024;
const MAX_EVENT_LENGTH = 16 * MB;
const MAX_STREAM_LENGTH = 256 * MB;
/** How long a finished response may take to close, before its connection is given up. */
const LINGER_MS = 1000;

/** Feeds a reply's events to `reader` until `answer` has an outcome. Rejects with a `Failure`. */
export async function readEvents(
  provider: Provider,
  reply: Reply,
  reader: Reader,
  answer: Answer,
  onSignOfLife: () => void,
): Promise<ModelAnswer> {
  const { url, response } = reply;
  if (/\/(?:json|html)/.test(response.headers['content-type'] ?? '')) throw await notAStream(provider, reply);
  const broken = (what: string, maxRetries?: number) =>
    new Failure({ kind: 'server', message: `${shown(url)} ${what}` }, { maxRetries });

  const parser = (wires[provider.wireApi].jsonLines ? createLineParser : createParser)({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent({ event, data }) {
      if (answer.outcome || data === '' || response.errored) return;
      // A gateway's keep-alives, here or as comments, say nothing of the model.
      if (event !== 'ping') onSignOfLife();
      if (data === '[DONE]') return reader.end?.(true);
      const parsed = parseObject(data);
      if (event === 'error') answer.fail(parsed ?? data);
      else if (parsed) reader.read(parsed);
      else if (event !== 'ping') throw broken(`sent an event that is not a JSON object: ${quote(data, provider)}`, 2);
    },
    onError({ type, field, value = '' }) {
      if (type === 'max-buffer-size-exceeded') throw broken(`sent an event over ${MAX_EVENT_LENGTH / MB} MB.`, 0);
      // Older llama.cpp servers report errors in a field of their own.
      if (field === 'error') answer.fail(parseObject(value) ?? value);
    },
  });

  return new Promise((resolve, reject) => {
    let length = 0;

    function advance(step: () => void) {
      if (answer.outcome) return;
      try {
        step();
        settle();
      } catch (error) {
        reject(
          error instanceof Failure ? error : broken(`sent an event that could not be handled: ${String(error)}`, 0),
        );
        response.destroy();
      }
    }

    function settle() {
      const { outcome } = answer;
      if (!outcome) return;
      if (outcome.ok) resolve(outcome);
      else if ('reported' in outcome) reject(reportedFailure(provider, url, outcome.reported));
      else reject(unusable(provider, url, outcome));
      // The rest is read and ignored, which frees the connection for the next request.
      if (!response.complete) setTimeout(() => response.complete || response.destroy(), LINGER_MS).unref();
    }

    response.on('error', (error) => reject(reply.explain(error)));
    response.on('data', (chunk: string) =>
      advance(() => {
        length += chunk.length;
        if (length > MAX_STREAM_LENGTH) throw broken(`sent a response over ${MAX_STREAM_LENGTH / MB} MB.`, 0);
        parser.feed(chunk);
      }),
    );
    response.on('end', () => advance(() => reader.end?.(false)));
    response.on('close', () => {
      if (!answer.outcome) reject(reply.explain(broken('ended its stream before the answer was complete.')));
    });
  });
}

/** Reads each line as the data of one event. */
function createLineParser({ onEvent, onError }: Parameters<typeof createParser>[0]): { feed(chunk: string): void } {
  let rest = '';
  return {
    feed(chunk) {
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      for (const line of lines) onEvent?.({ data: line.trim() });
      if (rest.length > MAX_EVENT_LENGTH) onError?.(new ParseError('', { type: 'max-buffer-size-exceeded' }));
    },
  };
}

function unusable(provider: Provider, url: URL, { ending, reason }: Unusable): Failure {
  const said = quote(reason, provider);
  if (ending === 'declined')
    return new Failure({ kind: 'badRequest', message: `The provider declined to answer this request (${said}).` });
  if (ending === 'overflow')
    return new Failure({ kind: 'overflow', message: `The context window filled during the answer (${said}).` });
  const message = `${shown(url)} ended its response with "${said}", so none of it was used.`;
  return new Failure({ kind: 'server', message }, { maxRetries: 2 });
}

/** Some servers answer a wrong path, or any error, with status 200. */
async function notAStream(provider: Provider, reply: Reply): Promise<Failure> {
  const { url } = reply;
  const text = await readText(reply);
  const body = parseObject(text);
  const reported = body?.error ? reportedFailure(provider, url, body) : undefined;
  if (reported && reported.error.kind !== 'server') return reported;
  const message =
    `${shown(url)} answered with no event stream (${quote(text, provider)}). ` +
    `Check the base_url and wire_api of provider "${provider.id}".`;
  return new Failure({ kind: 'badRequest', message });
}
