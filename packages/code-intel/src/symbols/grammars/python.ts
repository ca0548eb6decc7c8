import type { Node } from 'web-tree-sitter';
import { field, type Grammar } from '../grammar.js';

const importedNames = (node: Node): string[] =>
  node.childrenForFieldName('name').map((name) => (field(name, 'name') ?? name).text);

export const python: Grammar = {
  family: 'python',
  wasm: 'python',
  definitions: {
    function_definition: 'function',
    class_definition: 'class',
    type_alias_statement: (node) => ({ kind: 'type', name: node.descendantsOfType('identifier')[0] }),
    assignment: (node) => {
      const name = field(node, 'left');
      return name?.type === 'identifier' ? { kind: 'variable', name } : undefined;
    },
  },
  imports: {
    import_statement: importedNames,
    import_from_statement: (node) => {
      const from = field(node, 'module_name')?.text ?? '';
      const names = importedNames(node);
      // `from . import a, b` names its modules after the keyword.
      return from.endsWith('.') && names.length > 0 ? names.map((name) => from + name) : [from];
    },
  },
};
