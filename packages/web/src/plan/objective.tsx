import { Pencil } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from '../ui/button.js';
import { Section } from '../ui/section.js';
import { Editor } from './editor.js';
import { objectiveForm } from './forms.js';
import { usePlan } from './use-plan.js';

export function Objective({ threadId }: { threadId: string }) {
  const { objective } = usePlan().state;
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const finish = (): void => {
    setEditing(false);
    button.current?.focus();
  };
  const edit = (
    <Button ref={button} variant="quiet" icon={Pencil} onClick={() => setEditing(true)}>
      {objective ? 'Edit' : 'Set an objective'}
    </Button>
  );
  return (
    <Section title="Objective" action={edit}>
      {editing ? (
        <div className="card">
          <Editor form={objectiveForm} threadId={threadId} onDone={finish} />
        </div>
      ) : objective ? (
        <p className="objective prose">{objective}</p>
      ) : (
        <p className="placeholder">None is set. The model sees the objective in every request.</p>
      )}
    </Section>
  );
}
