import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The notices of the libraries that these bundled files belong to. Their licences ask that a copy goes with the code. */
export function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(join(folder, file), 'utf8') : '';
    return `## ${name} ${version} (${license})\n\n${text.trim()}\n`;
  });
  return notices.sort((a, b) => a.localeCompare(b, 'en')).join('\n');
}
