import { Pencil } from 'lucide-react';
import { useRef } from 'react';
import { Button } from '../ui/button.js';
import { Section } from '../ui/section.js';
import { Editor } from './editor.js';
import { objectiveForm } from './forms.js';
import { openForm, useOpenForms } from './open-forms.js';
import { usePlan } from './use-plan.js';

export function Objective({ threadId }: { threadId: string }) {
  const { state } = usePlan();
  const { objective } = state;
  const editing = useOpenForms(threadId, objectiveForm.noun).length > 0;
  const button = useRef<HTMLButtonElement>(null);
  const edit = (
    <Button ref={button} variant="quiet" icon={Pencil} onClick={() => openForm(threadId, objectiveForm, state)}>
      {objective ? 'Edit' : 'Set an objective'}
    </Button>
  );
  return (
    <Section title="Objective" action={edit}>
      {editing ? (
        <div className="card">
          <Editor form={objectiveForm} threadId={threadId} onDone={() => button.current?.focus()} />
        </div>
      ) : objective ? (
        <p className="objective prose">{objective}</p>
      ) : (
        <p className="placeholder">None is set. The model sees the objective in every request.</p>
      )}
    </Section>
  );
}
