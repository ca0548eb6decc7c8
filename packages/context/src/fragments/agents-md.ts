import { type Fragment, oneLine, tagged } from '../fragment.js';

/** The project's instruction files, outermost first. Each has a tag of its own, so none can speak for another. */
export function agentsMdFragment(files: readonly { path: string; text: string }[]): Fragment {
  const parts = files.map(({ path, text }) => {
    const body = text.replaceAll('\r\n', '\n').trim();
    return tagged('agents_md', 'user', `Instructions from ${oneLine(path)}:\n\n${body}`).text;
  });
  return { kind: 'agents_md', role: 'user', text: parts.join('\n') };
}
