import { isObject } from '@epiphany/protocol';
import type { Target } from './history.js';
import { type JsonObject } from './json.js';
import { remembered } from './remembered.js';

/** Local servers compile schemas into grammars, and refuse or choke on most other keywords. */
const COPIED = ['type', 'description', 'enum', 'const', 'default', 'required'];
const MAX_DEPTH = 16;
/** References can multiply a small schema without end; past this many subschemas, they accept anything. */
const MAX_NODES = 2000;

/** A tool's parameters as every server takes them: an object with `properties`, references inlined, no bounds. */
export const plainSchema = remembered((parameters: object): JsonObject => {
  const { anyOf, ...root } = simplify(parameters);
  // Providers take no union at the top, so its members' properties are all offered.
  const members = [...(Array.isArray(anyOf) ? anyOf : []), root].filter(isObject);
  return { ...root, type: 'object', properties: propertiesOf(members) };
});

/** Even providers that take every keyword want a plain object at the top. */
const wholeSchema = remembered((parameters: object): JsonObject => {
  const { $schema: _, ...whole }: JsonObject = { ...parameters };
  if (['anyOf', 'oneOf', 'allOf', 'enum', 'not', '$ref'].some((key) => key in whole)) return plainSchema(parameters);
  return { ...whole, type: 'object', properties: whole.properties ?? {} };
});

/** A tool's parameters, with as much as the target takes. */
export const schemaFor = (parameters: object, { options }: Target): JsonObject =>
  options?.has('wholeSchemas') ? wholeSchema(parameters) : plainSchema(parameters);

function simplify(root: object): JsonObject {
  let nodes = 0;

  function visit(schema: unknown, ancestors: unknown[]): JsonObject {
    nodes++;
    if (!isObject(schema) || ancestors.includes(schema) || ancestors.length > MAX_DEPTH) return {};
    const child = (value: unknown) => visit(value, [...ancestors, schema]);

    const own: JsonObject = Object.fromEntries(Object.entries(schema).filter(([key]) => COPIED.includes(key)));
    // Hand-written schemas put `required: true` on a property, for which Ollama refuses the whole request.
    if (!Array.isArray(own.required)) delete own.required;
    if (isObject(schema.properties)) {
      own.properties = Object.fromEntries(Object.entries(schema.properties).map(([key, value]) => [key, child(value)]));
    }
    if (schema.items !== undefined || schema.type === 'array') own.items = child(schema.items);
    const others = schema.additionalProperties;
    if (others !== undefined) own.additionalProperties = isObject(others) ? child(others) : others;
    const union = schema.anyOf ?? schema.oneOf;
    if (Array.isArray(union)) own.anyOf = union.map(child);

    const bases = Array.isArray(schema.allOf) ? schema.allOf.map(child) : [];
    if (typeof schema.$ref === 'string' && nodes < MAX_NODES) bases.push(child(lookUp(root, schema.$ref)));
    return bases.length > 0 ? intersect([...bases, own]) : own;
  }

  return visit(root, []);
}

function lookUp(root: object, reference: string): unknown {
  const [document, ...steps] = reference.split('/');
  if (document !== '#') return undefined;
  const keys = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<unknown>((node, key) => (node instanceof Object ? Reflect.get(node, key) : undefined), root);
}

function intersect(schemas: JsonObject[]): JsonObject {
  const merged: JsonObject = Object.assign({}, ...schemas);
  if (merged.properties) merged.properties = propertiesOf(schemas);
  if (merged.required) merged.required = [...new Set(schemas.flatMap((schema) => schema.required ?? []))];
  return merged;
}

const propertiesOf = (schemas: JsonObject[]): JsonObject =>
  Object.assign({}, ...schemas.map((schema) => schema.properties));
