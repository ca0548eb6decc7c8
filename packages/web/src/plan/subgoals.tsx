import { focusedSubgoalId } from '@epiphany/protocol';
import { Crosshair } from 'lucide-react';
import { Badge, StatusIcon } from '../ui/status.js';
import { subgoalStatus } from '../ui/statuses.js';
import { EditableList } from './editable-list.js';
import { subgoalForm } from './forms.js';
import { usePlan } from './use-plan.js';

export function Subgoals() {
  const { state } = usePlan();
  const [{ subgoals = [] }, focused] = [state, focusedSubgoalId(state)];
  return (
    <EditableList
      title="Subgoals"
      noun="subgoal"
      records={subgoals}
      formOf={subgoalForm}
      placeholder="No steps yet. The model’s plan appears here, beside any that you add."
    >
      {({ id, title, summary, status }) => (
        <>
          <StatusIcon {...subgoalStatus[status]} />
          <div className="grow" data-status={status}>
            <p className="statement prose">{title}</p>
            {summary && <p className="soft prose">{summary}</p>}
          </div>
          {id === focused && status !== 'active' && <Badge label="In focus" icon={Crosshair} tone="accent" />}
          <Badge label={subgoalStatus[status].label} tone={subgoalStatus[status].tone} />
        </>
      )}
    </EditableList>
  );
}
