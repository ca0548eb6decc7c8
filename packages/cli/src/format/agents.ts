import { type AgentStatus, type AgentTask, type FileChange, isAtWork } from '@epiphany/protocol';
import { bold, cyan, dim, green, red, yellow } from '../terminal/style.js';
import { formatChange } from './diff.js';
import { count, dotted, indent, lines, oneLine, paragraphs } from './layout.js';

const MARKS: Record<AgentStatus, string> = {
  pending: dim('·'),
  running: cyan('▸'),
  landing: cyan('⇣'),
  landed: green('✓'),
  done: green('✓'),
  parked: yellow('!'),
  interrupted: yellow('■'),
  failed: red('✗'),
  blocked: yellow('⊘'),
  discarded: dim('⊘'),
};

/** All but the name, in one line. `activity` is what it is doing now. */
export function describeAgent(task: AgentTask, activity?: string): string {
  const { role, status, depends_on: earlier = [], files = [], tokens, reason } = task;
  return dotted(
    role,
    status,
    status === 'pending' && earlier.length > 0 && `after ${earlier.join(', ')}`,
    !isAtWork(task) && files.length > 0 && count(files.length, 'file'),
    tokens !== undefined && count(tokens, 'token'),
    oneLine((isAtWork(task) ? activity : reason) ?? ''),
  );
}

export const formatAgent = (task: AgentTask, activity?: string): string =>
  `${MARKS[task.status]} ${bold(task.name)} ${dim(describeAgent(task, activity))}`;

export function formatAgentInFull(task: AgentTask, changes: readonly FileChange[], cwd: string): string {
  const { id, message, answer, reason, started, copy, depends_on: earlier = [], checks = [] } = task;
  const part = (title: string, text: string | undefined): string => (text ? lines(bold(title), indent(text)) : '');
  return paragraphs(
    lines(
      formatAgent({ ...task, reason: undefined }),
      reason && yellow(reason),
      dim(
        lines(earlier.length > 0 && `after ${earlier.join(', ')}`, started && `thread ${id}`, copy && `copy ${copy}`),
      ),
    ),
    part('Task', message),
    part('Answer', answer),
    part(
      'Checks',
      lines(checks.map(({ command, exit_code: code }) => `${code === 0 ? green('✓') : red('✗')} ${command}`)),
    ),
    changes.map((change) => formatChange(change, cwd)),
  );
}
