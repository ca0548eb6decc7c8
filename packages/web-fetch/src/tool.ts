import { webPageText } from '@epiphany/context';
import { type Effect, EpiphanyError, parametersOf, parseArguments, serverTool, type Tool } from '@epiphany/protocol';
import * as z from 'zod';
import { fetchPage, type Page, webAddress } from './fetch-page.js';

const input = z.object({ url: z.string().max(8000), offset: z.int().min(0).optional() });
const spec = { name: 'web_fetch', description: 'Get a web page as Markdown.', parameters: parametersOf(input) };
/** Room for what is said around the page. */
const FRAME_LENGTH = 400;

interface Leave {
  /** The hosts, with their ports, that need no approval. */
  hosts: readonly string[];
  /** Asks as the loop does before a call, and throws a refusal. */
  allow: (effect: Effect, itemId: string) => Promise<void>;
}

/** The tool for one turn, in which a host that has been allowed stays so. */
export function webFetchTool({ hosts, allow }: Leave): Tool {
  const allowed = new Set(hosts.map((host) => host.toLowerCase()));
  const reaching = ({ host, href }: URL): Effect => ({
    type: 'remote',
    server: spec.name,
    tool: host,
    args: { url: href },
    readOnly: true,
    asking: allowed.has(host) ? 'never' : 'untilAllowed',
    question: `Fetch pages from ${host}?`,
  });
  /** Of the call that runs. There is only one at a time. */
  let itemId = '';
  /** An offset counts in the text as it was first given, which a second request might not bring again. */
  let latest: { href: string; page: Page } | undefined;
  const tool = serverTool({ server: 'epiphany', tool: spec.name, spec, onlyReads: false }, (args, context) => {
    const { url: address, offset = 0 } = parseArguments(input, args);
    const url = webAddress(address);
    if (context.mask(address) !== address) throw new EpiphanyError('notApproved', 'The URL holds a secret.');
    return {
      effect: reaching(url),
      async run() {
        allowed.add(url.host);
        const known = offset > 0 && latest?.href === url.href ? latest.page : undefined;
        const page =
          known ??
          (await fetchPage(url.href, {
            signal: context.signal,
            async beforeRedirect(next) {
              await allow(reaching(next), itemId);
              allowed.add(next.host);
            },
          }));
        latest = { href: url.href, page };
        // Before it is cut, which could leave half a secret.
        const text = context.mask(page.text);
        const end = offset + Math.max(context.outputLimit - FRAME_LENGTH - page.url.length, FRAME_LENGTH);
        const rest = end < text.length ? `\nThere is more: use offset ${end}, of ${text.length}.` : '';
        const cut = page.isCut ? '\nOnly the first 2 MB were read.' : '';
        return { output: webPageText(page.url, text.slice(offset, end)) + rest + cut };
      },
    };
  });
  return {
    ...tool,
    async prepare(call, context) {
      const step = await tool.prepare(call, context);
      itemId = step.itemId ?? '';
      return step;
    },
  };
}
