import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import type { Document } from './document.js';
import { addHooks, addServer, removeHooks, removeServer } from './entries.js';
import type { Host, Launcher } from './hosts.js';
import { JsonDocument } from './json-document.js';
import { TomlDocument } from './toml-document.js';

const MAX_FILE_BYTES = 2 ** 20;
const BOM = '\uFEFF';

/** `null` is no file. */
export interface FileEdit {
  path: string;
  before: string | null;
  after: string | null;
}

function readSettings(path: string): string | null {
  if (!existsSync(path)) return null;
  if (statSync(path).size > MAX_FILE_BYTES) throw new RangeError('it is over 1 MB');
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new TypeError('it looks like UTF-16, and must be UTF-8');
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
}

export function planFile(path: string, edit: (document: Document) => void): FileEdit[] {
  try {
    const before = readSettings(path);
    const bom = before?.startsWith(BOM) ? BOM : '';
    const text = before?.slice(bom.length) ?? '';
    const document = path.endsWith('.toml') ? new TomlDocument(text) : new JsonDocument(text);
    const untouched = document.text;
    edit(document);
    if (document.text === untouched) return [];
    if (/^\s*(\{\s*\})?\s*$/.test(document.text)) return [{ path, before, after: null }];
    return [{ path, before, after: text ? bom + document.text : `${bom}${document.text.trimEnd()}\n` }];
  } catch (error) {
    throw new EpiphanyError(
      'invalidConfig',
      `Cannot edit ${path}: ${messageOf(error)}\nNo file was changed. Mend it, and run this again.`,
    );
  }
}

export const planInstall = (root: string, host: Host, launcher: Launcher): FileEdit[] => [
  ...planFile(join(root, host.hooksFile), (document) => addHooks(document, host, launcher)),
  ...planFile(join(root, host.serversFile), (document) => addServer(document, host, launcher)),
];

export const planRemoval = (root: string, host: Host): FileEdit[] => [
  ...planFile(join(root, host.hooksFile), removeHooks),
  ...planFile(join(root, host.serversFile), (document) => removeServer(document, host)),
];
