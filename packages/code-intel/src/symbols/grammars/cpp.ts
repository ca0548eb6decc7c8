import type { Node } from 'web-tree-sitter';
import { field, unquote, type Declared, type Grammar } from '../grammar.js';

/** Digs through pointers, arrays, parameters and qualifiers to the name that a declaration gives. */
function declared(node: Node): { name: Node | undefined; owner?: string; isFunction: boolean } {
  let name = field(node, 'declarator');
  let isFunction = false;
  while (name?.type.endsWith('declarator')) {
    // What is nearest the name decides: `int (*f)(void)` is a pointer, `int *f(void)` a function.
    if (name.type !== 'parenthesized_declarator') isFunction = name.type === 'function_declarator';
    name = field(name, 'declarator') ?? name.lastNamedChild ?? undefined;
  }
  const owners: string[] = [];
  while (name?.type === 'qualified_identifier' || name?.type === 'template_function') {
    const scope = field(name, 'scope');
    if (scope) owners.push((field(scope, 'name') ?? scope).text);
    name = field(name, 'name');
  }
  return { name, owner: owners.join('.'), isFunction };
}

/** `struct point p;` only mentions the type. */
const withBody =
  (kind: string) =>
  (node: Node): Declared | undefined => {
    const name = field(node, 'name');
    return field(node, 'body') && { kind, name: field(name, 'name') ?? name };
  };

/** It reads C too, which has no grammar of its own here. */
export const cpp: Grammar = {
  family: 'c',
  wasm: 'cpp',
  definitions: {
    function_definition: (node) => {
      const { name, owner } = declared(node);
      return { kind: owner ? 'method' : 'function', name, owner };
    },
    declaration: (node) => {
      const { name, isFunction } = declared(node);
      return { kind: isFunction ? 'prototype' : 'variable', name };
    },
    field_declaration: (node) => {
      const { name, isFunction } = declared(node);
      return { kind: isFunction ? 'prototype' : 'field', name };
    },
    type_definition: (node) => ({ kind: 'type', name: declared(node).name }),
    alias_declaration: 'type',
    class_specifier: withBody('class'),
    struct_specifier: withBody('struct'),
    union_specifier: withBody('struct'),
    enum_specifier: withBody('enum'),
    enumerator: 'constant',
    namespace_definition: 'module',
    preproc_def: 'macro',
    preproc_function_def: 'macro',
  },
  imports: { preproc_include: (node) => [unquote(field(node, 'path'))] },
};
