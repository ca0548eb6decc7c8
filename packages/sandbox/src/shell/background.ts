import { readScript } from './parse.js';

/** What a script does while it gives a server time to start, or to show how that went. */
const IDLING = /^(echo|printf|sleep|disown|jobs|cat|head|tail)$/;

/** Whether a script's last real work is to start something in the background, as in `npm run dev & sleep 2`. */
export async function endsInBackground(script: string): Promise<boolean> {
  if (!script.includes('&')) return false;
  const ends = await readScript(script, (root) => {
    const lastWork = root
      .descendantsOfType('command_name')
      .findLast(({ text, parent }) => !IDLING.test(text) || parent?.nextSibling?.type === '&');
    for (let node = lastWork?.parent; node; node = node.parent) if (node.nextSibling?.type === '&') return true;
    return false;
  });
  return ends === true;
}
