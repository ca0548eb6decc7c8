/** A folder whose name needs no expansion: in single quotes, in double quotes, or bare. */
const FOLDER = /'([^'\n]+)'|"([^"$`\\\n]+)"|([\p{L}\p{N}_./][\p{L}\p{N}_./@%+=:,-]*)/u.source;
const OPENING = new RegExp(
  String.raw`^(?:cd[ \t]+(?:${FOLDER})[ \t]*&&\s*)?apply_?patch[ \t]*<<(-?)[ \t]*(['"]?)([\w-]+)\5[ \t]*\r?\n`,
  'u',
);

/**
 * The patch in a script that is nothing but an `apply_patch` here-document, perhaps after `cd DIR &&`.
 * The body is taken literally even if the delimiter is unquoted: a `$` in a patch is meant for the file.
 */
export function patchInShellCommand(script: string): { patch: string; workdir?: string } | undefined {
  const text = script.trim();
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const [matched, singleQuoted, doubleQuoted, bare, stripsTabs, , delimiter] = opening;
  const lines = text.slice(matched.length).split(/\r?\n/);
  const body = stripsTabs ? lines.map((line) => line.replace(/^\t+/, '')) : lines;
  if (body.length < 2 || body.indexOf(delimiter ?? '') !== body.length - 1) return undefined;

  const patch = body.slice(0, -1).join('\n');
  const workdir = singleQuoted ?? doubleQuoted ?? bare;
  return workdir === undefined ? { patch } : { patch, workdir };
}
