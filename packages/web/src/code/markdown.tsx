import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from './code-block.js';

/** Only a web address is a link, and it shows where it leads. Any other, such as a file's path, is text. */
function WebLink({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href || !/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const components: Components = {
  a: WebLink,
  // Fetching an image would tell its host what the model put in the address.
  img: ({ src, alt }) => <WebLink href={src}>[Image{alt && `: ${alt}`}]</WebLink>,
  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== 'element') return null;
    const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
    const language = /language-(\w+)/.exec(String(code.properties.className))?.[1];
    return (
      <div className="card">
        <CodeBlock text={text} language={language} firstRows={200} />
      </div>
    );
  },
};

const plugins = [remarkGfm];

/** Markdown as React elements. HTML in it stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown components={components} remarkPlugins={plugins}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
