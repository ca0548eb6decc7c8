import type { Node } from 'web-tree-sitter';
import { field, type Grammar } from '../grammar.js';

const MAX_DEPTH = 32;

/** `a::{b, c::d}` as `a::b` and `a::c::d`. */
function usedPaths(node: Node | undefined, depth = 0): string[] {
  if (!node || depth > MAX_DEPTH || node.type.endsWith('comment')) return [];
  if (node.type === 'use_list') return node.namedChildren.flatMap((child) => usedPaths(child, depth + 1));
  if (node.type === 'use_as_clause') return usedPaths(field(node, 'path'));
  if (node.type !== 'scoped_use_list') return [node.text];
  const prefix = field(node, 'path')?.text ?? '';
  return usedPaths(field(node, 'list'), depth).map((path) => (path === 'self' ? prefix : `${prefix}::${path}`));
}

export const rust: Grammar = {
  family: 'rust',
  wasm: 'rust',
  definitions: {
    function_item: 'function',
    function_signature_item: 'function',
    struct_item: 'struct',
    union_item: 'struct',
    enum_item: 'enum',
    enum_variant: 'constant',
    trait_item: 'interface',
    type_item: 'type',
    const_item: 'constant',
    static_item: 'constant',
    mod_item: 'module',
    macro_definition: 'macro',
    field_declaration: 'field',
    impl_item: (node) => {
      const type = field(node, 'type');
      return { kind: 'impl', name: type?.descendantsOfType('type_identifier')[0] ?? type };
    },
  },
  imports: {
    use_declaration: (node) => usedPaths(field(node, 'argument')),
    extern_crate_declaration: (node) => [field(node, 'name')?.text],
  },
};
