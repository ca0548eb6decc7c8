import type { Node } from 'web-tree-sitter';
import { childrenOf, field, type Grammar } from '../grammar.js';

const included = (node: Node): (string | undefined)[] => [node.descendantsOfType('string_content').at(-1)?.text];

export const php: Grammar = {
  family: 'php',
  wasm: 'php',
  definitions: {
    namespace_definition: 'module',
    class_declaration: 'class',
    trait_declaration: 'class',
    interface_declaration: 'interface',
    enum_declaration: 'enum',
    enum_case: 'constant',
    function_definition: 'function',
    method_declaration: 'method',
    const_element: (node) => ({ kind: 'constant', name: childrenOf(node, 'name')[0] }),
    property_element: (node) => ({ kind: 'field', name: field(node, 'name')?.firstNamedChild }),
  },
  imports: {
    namespace_use_declaration: (node) => {
      const [group] = childrenOf(node, 'namespace_name');
      return node
        .descendantsOfType('namespace_use_clause')
        .map((clause) => childrenOf(clause, 'qualified_name', 'name')[0]?.text)
        .map((name) => (group ? `${group.text}\\${name}` : name));
    },
    require_expression: included,
    require_once_expression: included,
    include_expression: included,
    include_once_expression: included,
  },
};
