import { runInNewContext } from 'node:vm';
import { EpiphanyError } from '@epiphany/protocol';

const MAX_MS = 8000;
const UNSEEN = new Set('script style noscript template svg iframe head title'.split(' '));

/** Links are made absolute, so that they can be fetched in turn. */
export async function markdownOf(html: string, base: string): Promise<string> {
  const { default: Turndown } = await import('turndown');
  const converter = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
  // The model is to quote `snake_case` as it stands.
  converter.escape = (text) => text;
  converter
    .addRule('link', {
      filter: 'a',
      replacement(text, node) {
        const href = node.getAttribute('href') ?? '#';
        return text.trim() && !/^(#|javascript:|data:)/i.test(href) && URL.canParse(href, base)
          ? `[${text.trim()}](${new URL(href, base).href})`
          : text;
      },
    })
    .addRule('image', { filter: 'img', replacement: (_, node) => node.getAttribute('alt') ?? '' })
    .addRule('code', {
      filter: 'pre',
      replacement: (_, node) => `\n\n\`\`\`\n${node.textContent?.trimEnd()}\n\`\`\`\n\n`,
    })
    .addRule('cell', { filter: ['td', 'th'], replacement: (text) => ` ${text.replace(/\s+/g, ' ').trim()} |` })
    .addRule('row', { filter: 'tr', replacement: (text) => `\n|${text}\n` })
    .addRule('unseen', { filter: (node) => UNSEEN.has(node.nodeName.toLowerCase()), replacement: () => '' });
  try {
    // Only for its time limit, which can stop code that never yields.
    return runInNewContext('convert()', { convert: () => converter.turndown(html) }, { timeout: MAX_MS });
  } catch (cause) {
    throw new EpiphanyError('limitExceeded', 'The page is too large or too deeply nested to convert.', { cause });
  }
}
