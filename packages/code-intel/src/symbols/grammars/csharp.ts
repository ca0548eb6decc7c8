import { childrenOf, field, type Grammar } from '../grammar.js';

export const csharp: Grammar = {
  family: 'csharp',
  wasm: 'c-sharp',
  definitions: {
    namespace_declaration: 'module',
    file_scoped_namespace_declaration: 'module',
    class_declaration: 'class',
    record_declaration: 'class',
    struct_declaration: 'struct',
    interface_declaration: 'interface',
    enum_declaration: 'enum',
    enum_member_declaration: 'constant',
    delegate_declaration: 'type',
    method_declaration: 'method',
    local_function_statement: 'function',
    constructor_declaration: 'constructor',
    property_declaration: 'field',
    field_declaration: (node) => ({
      kind: 'field',
      name: field(node.descendantsOfType('variable_declarator')[0], 'name'),
    }),
  },
  imports: { using_directive: (node) => [childrenOf(node, 'qualified_name', 'identifier').at(-1)?.text] },
};
