import type { TimelineEntry } from '@epiphany/protocol';
import { FoldVertical, Pencil, Undo2 } from 'lucide-react';
import { memo, useEffect, useRef } from 'react';
import { Link } from '../app/navigation.js';
import { StatusIcon, type Status } from '../ui/status.js';
import { moment, plural } from '../ui/wording.js';
import { outcomeOf, stepIdOf, stepTitle } from './steps.js';

function stepStatus(step: TimelineEntry): Status {
  const { kind } = step;
  if (kind === 'update') return { label: 'Between turns', icon: Pencil, tone: 'neutral' };
  if (kind === 'compaction') return { label: 'Compaction', icon: FoldVertical, tone: 'neutral' };
  if (kind === 'rewind') return { label: 'Rewind', icon: Undo2, tone: 'accent' };
  return outcomeOf(step);
}

interface StepRowProps {
  threadId: string;
  step: TimelineEntry;
  selected: boolean;
}

export const StepRow = memo(function StepRow({ threadId, step, selected }: StepRowProps) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  const counts = { file: step.files.length, check: step.checks.length, revision: step.revisions.length };
  const facts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []));
  return (
    <li ref={row}>
      <Link
        data-stop
        className="list-row step"
        data-kind={step.kind}
        aria-current={selected || undefined}
        tabIndex={selected ? 0 : -1}
        to={{ threadId, view: 'timeline', params: { step: stepIdOf(step) } }}
      >
        <StatusIcon {...stepStatus(step)} />
        <span className="grow">
          <span className="summary">{stepTitle(step)}</span>
          <span className="faint">{[moment(step.at), ...facts].join(' · ')}</span>
        </span>
      </Link>
    </li>
  );
});
