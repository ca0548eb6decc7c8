import { hash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSmallFile } from './git-folders.js';
import { scratch } from './scratch.js';

/** These also say which registry to use, without which a tool finds nothing in its cache. */
const HOLDS_SETTINGS = /(npmrc|yarnrc\.yml|bunfig\.toml|gradle\.properties)$/;
const SETTING = /^\s*(\[\w+\]|(@[\w.-]+:)?[\w.-]+\s*[=:]\s*\S*)\s*$/;
const SECRET = /auth|pass|pwd|token|secret|key|cred|user|cert|otp|:\/\/[^/]*@|[\w+=]{20}/i;
const MAVEN_SECRETS = /<(servers|proxies|properties)>.*?<\/\1>|<!--.*?-->|(?<=:\/\/)[^/<]*@/gs;

function harmlessPart(path: string): string {
  if (path.endsWith('/.m2/settings.xml')) return readSmallFile(path).replace(MAVEN_SECRETS, '');
  if (!HOLDS_SETTINGS.test(path)) return '';
  const lines = readSmallFile(path).split('\n');
  return lines.flatMap((line) => (SETTING.test(line) && !SECRET.test(line) ? `${line}\n` : [])).join('');
}

/** The file to show in place of a hidden one. Tools cope with an empty file better than with one they cannot read. */
export function standInFor(hidden: string): string {
  const text = harmlessPart(hidden);
  const path = join(scratch().root, `stand-in-${hash('sha256', text)}`);
  if (!existsSync(path)) writeFileSync(path, text, { mode: 0o400 });
  return path;
}
