import type { Node } from 'web-tree-sitter';
import { childrenOf, field, type Declared, type Grammar } from '../grammar.js';

const member = (node: Node): Declared => ({ kind: 'field', name: field(field(node, 'declarator'), 'name') });

export const java: Grammar = {
  family: 'java',
  wasm: 'java',
  definitions: {
    class_declaration: 'class',
    record_declaration: 'class',
    interface_declaration: 'interface',
    annotation_type_declaration: 'interface',
    enum_declaration: 'enum',
    enum_constant: 'constant',
    method_declaration: 'method',
    constructor_declaration: 'constructor',
    field_declaration: member,
    constant_declaration: member,
  },
  imports: {
    import_declaration: (node) => childrenOf(node, 'scoped_identifier', 'identifier').map(({ text }) => text),
  },
};
