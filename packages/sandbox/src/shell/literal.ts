import type { Node } from 'web-tree-sitter';

/** In an unquoted word: expansions, escapes and patterns. Also `=name`, which zsh expands. */
const NOT_LITERAL = /[\s$`\\*?[\]{}()<>|&;!#'"]|^[~=]|[=:]~/;

/** The text that a word stands for, if no shell would expand it. */
export function literalOf(node: Node): string | undefined {
  const { text } = node;
  switch (node.type) {
    case 'word':
    case 'number':
      return NOT_LITERAL.test(text) ? undefined : text;
    case 'raw_string':
      return text.slice(1, -1);
    case 'string':
      // A backslash stands for itself unless one of a few characters follows it.
      return /^"([^$`\\"]|\\[^$`\\"])*"$/.test(text) ? text.slice(1, -1) : undefined;
    case 'command_name':
    case 'concatenation': {
      const parts = node.children.map(literalOf);
      const whole = node.children.map((child) => child.text).join('') === text;
      return whole && !parts.includes(undefined) ? parts.join('') : undefined;
    }
    default:
      return undefined;
  }
}
