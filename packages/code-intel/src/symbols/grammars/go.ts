import { field, unquote, type Grammar } from '../grammar.js';

const TYPE_KINDS: Record<string, string> = { struct_type: 'struct', interface_type: 'interface' };

export const go: Grammar = {
  family: 'go',
  wasm: 'go',
  definitions: {
    function_declaration: 'function',
    method_declaration: (node) => ({
      kind: 'method',
      name: field(node, 'name'),
      owner: field(node, 'receiver')?.descendantsOfType('type_identifier')[0]?.text,
    }),
    method_elem: 'method',
    type_spec: (node) => ({ kind: TYPE_KINDS[field(node, 'type')?.type ?? ''] ?? 'type', name: field(node, 'name') }),
    type_alias: 'type',
    const_spec: 'constant',
    var_spec: 'variable',
    field_declaration: 'field',
  },
  imports: { import_spec: (node) => [unquote(field(node, 'path'))] },
};
