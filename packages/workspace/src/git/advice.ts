import { shellWord } from '@epiphany/protocol';
import { type GitMove, stashesGone, stashesMade } from './moves.js';
import { samePosition } from './position.js';

const short = (commit: string | null): string => commit?.slice(0, 12) ?? '';

/** Moves that follow on each other count as one, so that a stash which was popped again needs no word. */
function joined(moves: readonly GitMove[]): GitMove[] {
  const all: GitMove[] = [];
  for (const move of moves) {
    const last = all.findLast(({ top }) => top === move.top);
    if (!last || !samePosition(last.to, move.from)) all.push({ ...move });
    else {
      const commits = [...last.commits, ...move.commits];
      const deleted = [...(last.deleted ?? []), ...(move.deleted ?? [])];
      Object.assign(last, { to: move.to, commits, deleted, checkedOut: last.checkedOut || move.checkedOut });
    }
  }
  return all;
}

function adviceOn(move: GitMove): string[] {
  const { top, from, to, commits, checkedOut } = move;
  const git = (words: string): string => `\`git ${top ? `-C ${shellWord(top)} ` : ''}${words}\``;
  const lines: string[] = [];
  const stays = commits.length > 1 ? `The commits ${commits.join('; ')} stay` : `The commit ${commits[0]} stays`;
  if (to.operation && to.operation !== from.operation) {
    lines.push(`Git is in the middle of a ${to.operation}. ${git(`${to.operation} --abort`)} takes that back.`);
  } else if (from.branch !== to.branch) {
    const back = from.branch ? `switch ${shellWord(from.branch)}` : `switch --detach ${short(from.commit)}`;
    lines.push(`Git switched to ${to.branch ?? short(to.commit)}, and stays there. ${git(back)} takes that back.`);
  } else if (from.commit !== to.commit) {
    const back = from.commit ? `reset ${checkedOut ? '--keep ' : ''}${short(from.commit)}` : 'update-ref -d HEAD';
    const what =
      commits.length > 0 ? stays : `Git moved ${to.branch ?? 'the head'} to ${short(to.commit)}, where it stays`;
    return [
      `${what}. ${git(back)} takes that back.`,
      ...adviceOn({ ...move, from: { ...from, commit: to.commit }, commits: [] }),
    ];
  }
  if (commits.length > 0) lines.push(`${stays}.`);
  if (stashesMade(move).length > 0) lines.push(`Git stashed changes. ${git('stash pop')} brings them back.`);
  for (const stash of stashesGone(move)) {
    lines.push(
      `Git popped or dropped the stash ${short(stash)}. ${git('stash')} sets what it applied aside again, and ${git(`stash store ${short(stash)}`)} brings back the stash as it was.`,
    );
  }
  for (const { ref, oid } of move.deleted ?? []) {
    const [kind, name] = [ref.startsWith('refs/tags/') ? 'tag' : 'branch', ref.replace(/^refs\/\w+\//, '')];
    lines.push(`Git deleted the ${kind} ${name}. ${git(`${kind} ${shellWord(name)} ${short(oid)}`)} brings it back.`);
  }
  return lines;
}

/** For people: what git did that an undo leaves, with the command that takes each back. */
export const gitAdvice = (moves: readonly GitMove[]): string[] => joined(moves).flatMap(adviceOn);
