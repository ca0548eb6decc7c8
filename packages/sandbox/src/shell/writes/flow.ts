import type { Node } from 'web-tree-sitter';

// What a script's text tells of whether, and how, a part of it runs.

const MAX_DEPTH = 20;
export const LOOPS = new Set(['for_statement', 'c_style_for_statement', 'while_statement']);

/** Whether a part of a script succeeds, where its text alone tells. */
function outcomeOf(node: Node | null | undefined, depth = 0): boolean | undefined {
  if (node?.type === 'command') return node.text === 'false' ? false : /^(true|:)$/.test(node.text) || undefined;
  if (node?.type !== 'list' || depth > MAX_DEPTH) return undefined;
  const [left, right] = [node.firstNamedChild, node.lastNamedChild].map((part) => outcomeOf(part, depth + 1));
  const decisive = node.child(1)?.type === '||';
  return left === decisive || right === decisive ? decisive : left === undefined ? undefined : right;
}

/** The parts of a node, without those that cannot run. */
export function livingParts(node: Node): Node[] {
  const parts = node.namedChildren;
  if (node.type === 'list' && outcomeOf(parts[0]) === (node.child(1)?.type === '||')) return parts.slice(0, 1);
  if (node.type === 'if_statement' && node.children.findIndex(({ type }) => type === 'then') === 3) {
    const outcome = outcomeOf(parts[0]);
    if (outcome !== undefined) return parts.filter(({ type }) => /^(else|elif)_clause$/.test(type) !== outcome);
  }
  if (!['program', 'subshell', 'compound_statement'].includes(node.type)) return parts;
  const exit = parts.findIndex(
    (part) => part.type === 'command' && /^exit( \d+)?$/.test(part.text) && part.nextSibling?.type !== '&',
  );
  return exit < 0 ? parts : parts.slice(0, exit);
}

/** Whether all that goes into a redirection stands in the script. */
export function isLiteralOutput(redirect: Node): boolean {
  const statement = redirect.parent?.type === 'heredoc_redirect' ? redirect.parent.parent : redirect.parent;
  const body = statement?.childForFieldName('body');
  const command = body?.type === 'list' ? body.lastNamedChild : body;
  if (command?.type !== 'command') return false;
  const hasDocument = statement?.namedChildren.some(({ type }) => type === 'heredoc_redirect') === true;
  return /^(echo|printf) /.test(command.text) || (command.text === 'cat' && hasDocument);
}
