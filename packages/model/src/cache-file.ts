import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type JsonObject, parseObject } from './json.js';

// What these files hold can be learnt again with one request, so one that is missing, damaged or unwritable is no error.

export const digestOf = (text: string): string => hash('sha256', text).slice(0, 16);

export function readCache(path: string): JsonObject {
  try {
    // Most homes have none, and to fail costs ten times as much as to ask.
    return (existsSync(path) && parseObject(readFileSync(path, 'utf8'))) || {};
  } catch {
    return {};
  }
}

export function writeCache(path: string, value: object): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify(value), { mode: 0o600 });
  } catch {
    // See above.
  }
}
