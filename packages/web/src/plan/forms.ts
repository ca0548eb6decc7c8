import type { EpiphanyThreadState } from '@epiphany/protocol';
import { invariantStatus, subgoalStatus } from '../ui/statuses.js';
import type { Edit, Values } from './save-edit.js';

export interface Field {
  name: string;
  label: string;
  placeholder?: string;
  /** What to say if it is left blank, which it may not be. */
  ifBlank?: string;
  code?: boolean;
  options?: Record<string, { label: string }>;
}

/** What can be edited of one record, and how it is read and written. */
export interface Form extends Pick<Edit, 'read' | 'patch'> {
  /** Such as `subgoal`. */
  noun: string;
  fields: Field[];
  /** Set for a record that can be removed. */
  id?: string;
}

export const objectiveForm: Form = {
  noun: 'objective',
  fields: [{ name: 'objective', label: 'Objective', placeholder: 'What should be true when the work is done?' }],
  read: (state) => ({ objective: state.objective ?? '' }),
  patch: (changes) => changes,
};

export const subgoalForm = (id: string): Form => ({
  id,
  noun: 'subgoal',
  fields: [
    { name: 'title', label: 'Title', ifBlank: 'Give the subgoal a title.' },
    { name: 'summary', label: 'Summary' },
    { name: 'status', label: 'Status', options: subgoalStatus },
  ],
  read: (state): Values | undefined => {
    const subgoal = state.subgoals?.find((entry) => entry.id === id);
    return subgoal && { title: subgoal.title, summary: subgoal.summary ?? '', status: subgoal.status };
  },
  patch: (changes) => ({
    subgoals: [{ id, ...changes }],
    ...(changes.status === 'active' && { active_subgoal_id: id }),
  }),
});

export const pathsIn = (text: string): string[] => text.split(/\s*[,\n]\s*/).filter(Boolean);

export const invariantForm = (id: string): Form => ({
  id,
  noun: 'rule',
  fields: [
    { name: 'description', label: 'Rule', ifBlank: 'Say what the rule is.', placeholder: 'What must stay true?' },
    { name: 'rationale', label: 'Reason' },
    { name: 'check', label: 'Check', code: true, placeholder: 'A command that passes while the rule holds' },
    {
      name: 'protect',
      label: 'Protect',
      code: true,
      placeholder: 'Files and folders to keep read-only, with commas between',
    },
    {
      name: 'scope',
      label: 'Holds in',
      options: { project: { label: 'The project' }, thread: { label: 'This thread' } },
    },
    { name: 'status', label: 'Status', options: invariantStatus },
  ],
  read: (state): Values | undefined => {
    const rule = state.invariants?.find((entry) => entry.id === id);
    return (
      rule && {
        description: rule.description,
        rationale: rule.rationale ?? '',
        check: rule.check ?? '',
        protect: rule.protect?.join(', ') ?? '',
        scope: rule.scope ?? 'thread',
        status: rule.status,
      }
    );
  },
  patch: ({ protect, scope, ...changes }) => {
    const paths = protect ? pathsIn(protect) : null;
    return {
      invariants: [
        {
          id,
          ...changes,
          ...(scope && { scope: scope === 'project' ? scope : null }),
          ...(protect !== undefined && { protect: paths }),
        },
      ],
    };
  },
});

/** Ids are unique across a state that others write to as well, so they are drawn by chance. */
export const newId = (noun: string): string => `${noun}-${crypto.randomUUID().slice(0, 6)}`;

export function startingValues({ fields, read }: Form, state: EpiphanyThreadState): Values {
  return (
    read(state) ?? Object.fromEntries(fields.map(({ name, options = {} }) => [name, Object.keys(options)[0] ?? '']))
  );
}

/** Refuses, in plain words, values that leave a needed field blank. */
export function requireFilled(fields: Field[], values: Values): void {
  const blank = fields.find(({ name, ifBlank }) => ifBlank && !values[name]?.trim());
  if (blank) throw new Error(blank.ifBlank);
}
