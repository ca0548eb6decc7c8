import { isObject } from '@epiphany/protocol';
import { type JsonObject } from '../json.js';
import type { ModelRequest } from '../port.js';
import { isClaude } from '../vendors.js';

const KEPT = ['type', 'title', 'description', 'enum', 'const', 'required', '$ref'];
const FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'uri', 'ipv4', 'ipv6', 'uuid'];
const MAX_DEPTH = 128;

/** An output schema as Claude takes it: objects are closed, and a keyword that it refuses is told in the description. */
function schemaForClaude(schema: unknown, depth = 0): unknown {
  if (!isObject(schema) || depth > MAX_DEPTH) return schema;
  const child = (value: unknown) => schemaForClaude(value, depth + 1);
  const kept: JsonObject = {};
  const told: JsonObject = {};
  for (const [key, value] of Object.entries(schema)) {
    if (['properties', '$defs', 'definitions'].includes(key) && isObject(value)) {
      kept[key] = Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, child(inner)]));
    } else if (['anyOf', 'oneOf', 'allOf'].includes(key) && Array.isArray(value)) {
      kept[key === 'oneOf' ? 'anyOf' : key] = value.map(child);
    } else if (key === 'items' && isObject(value)) {
      kept.items = child(value);
    } else if (
      KEPT.includes(key) ||
      (key === 'format' && FORMATS.includes(String(value))) ||
      (key === 'minItems' && Number(value) <= 1)
    ) {
      kept[key] = value;
    } else if (key !== '$schema' && key !== 'additionalProperties') {
      told[key] = value;
    }
  }
  if (kept.properties || [kept.type].flat().includes('object')) kept.additionalProperties = false;
  if (Object.keys(told).length > 0)
    kept.description = [kept.description, JSON.stringify(told)].filter(Boolean).join('\n');
  return kept;
}

export const outputSchemaOf = ({ model, outputSchema }: ModelRequest): unknown =>
  isClaude(model) ? schemaForClaude(outputSchema) : outputSchema;
