import type { Node } from 'web-tree-sitter';
import { childrenOf, field, unquote, type Declared, type Grammar } from '../grammar.js';

/** `class Rack::Builder` defines `Builder`. */
const scoped =
  (kind: string) =>
  (node: Node): Declared => {
    const name = field(node, 'name');
    return { kind, name: field(name, 'name') ?? name, owner: field(name, 'scope')?.text.replaceAll('::', '.') };
  };

export const ruby: Grammar = {
  family: 'ruby',
  wasm: 'ruby',
  definitions: {
    class: scoped('class'),
    module: scoped('module'),
    method: 'method',
    singleton_method: 'method',
    assignment: (node) => {
      const name = field(node, 'left');
      return name?.type === 'constant' ? { kind: 'constant', name } : undefined;
    },
  },
  imports: {
    call: (node) => {
      const method = field(node, 'method')?.text ?? '';
      if (!['require', 'require_relative', 'autoload'].includes(method)) return [];
      const name = unquote(childrenOf(field(node, 'arguments'), 'string')[0]);
      return [method === 'require_relative' && name && !name.startsWith('.') ? `./${name}` : name];
    },
  },
};
