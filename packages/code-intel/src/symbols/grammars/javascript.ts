import type { Node } from 'web-tree-sitter';
import { field, unquote, type Declared, type Grammar } from '../grammar.js';

const isFunction = (node: Node | undefined): boolean =>
  ['arrow_function', 'function_expression', 'generator_function'].includes(node?.type ?? '');

const isImportCall = (node: Node | undefined): boolean =>
  node?.type === 'call_expression' && ['require', 'import'].includes(field(node, 'function')?.text ?? '');

function variable(node: Node): Declared | undefined {
  const [name, value] = [field(node, 'name'), field(node, 'value')];
  if (name?.type !== 'identifier' || isImportCall(value)) return undefined;
  if (isFunction(value)) return { kind: 'function', name };
  return { kind: value?.type === 'class' ? 'class' : 'variable', name };
}

function member(node: Node): Declared {
  return {
    kind: isFunction(field(node, 'value')) ? 'method' : 'field',
    name: field(node, 'name') ?? field(node, 'property'),
  };
}

/** `exports.parse = function () {}` and `View.prototype.render = function () {}`. */
function assignment(node: Node): Declared | undefined {
  const target = field(node, 'left');
  if (target?.type !== 'member_expression' || !isFunction(field(node, 'right'))) return undefined;
  if (target.text === 'module.exports') return { kind: 'function', name: field(field(node, 'right'), 'name') };
  const owner = field(target, 'object')?.text.replace(/\.prototype$|^(module\.)?exports$|^this$/, '');
  return { kind: owner ? 'method' : 'function', name: field(target, 'property'), owner };
}

const source = (node: Node): (string | undefined)[] => [unquote(field(node, 'source'))];

export const javascript: Grammar = {
  family: 'javascript',
  wasm: 'javascript',
  definitions: {
    function_declaration: 'function',
    generator_function_declaration: 'function',
    class_declaration: 'class',
    method_definition: 'method',
    field_definition: member,
    variable_declarator: variable,
    assignment_expression: assignment,
    pair: (node) => (isFunction(field(node, 'value')) ? { kind: 'method', name: field(node, 'key') } : undefined),
  },
  imports: {
    import_statement: source,
    export_statement: source,
    call_expression: (node) => {
      const argument = isImportCall(node) ? field(node, 'arguments')?.firstNamedChild : undefined;
      return argument?.type === 'string' ? [unquote(argument)] : [];
    },
  },
};

export const typescript: Grammar = {
  family: 'javascript',
  wasm: 'typescript',
  definitions: {
    ...javascript.definitions,
    function_signature: 'function',
    abstract_class_declaration: 'class',
    interface_declaration: 'interface',
    type_alias_declaration: 'type',
    enum_declaration: 'enum',
    internal_module: 'module',
    method_signature: 'method',
    abstract_method_signature: 'method',
    public_field_definition: member,
  },
  imports: { ...javascript.imports, import_require_clause: source },
};

export const tsx: Grammar = { ...typescript, wasm: 'tsx' };
