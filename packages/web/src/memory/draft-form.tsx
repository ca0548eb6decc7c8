import type { AppServerClient } from '@epiphany/app-server-protocol';
import { useDraft } from '../data/drafts.js';
import { useAction } from '../data/use-action.js';
import { FieldInput } from '../plan/field-input.js';
import { type Field, requireFilled } from '../plan/forms.js';
import type { Values } from '../plan/save-edit.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { inPage, onKey } from '../ui/keys.js';

interface DraftFormProps {
  draftKey: string;
  label: string;
  fields: Field[];
  onSave: (client: AppServerClient, values: Values) => Promise<unknown>;
}

/** A form that shows for as long as it has a draft. `openDraft` gives it one. */
export function DraftForm({ draftKey, label, fields, onSave }: DraftFormProps) {
  const [stored, store] = useDraft(draftKey);
  const { run, busy, error } = useAction();
  if (!stored) return null;
  const values: Values = JSON.parse(stored);
  const save = async (client: AppServerClient): Promise<void> => {
    requireFilled(fields, values);
    await onSave(client, values);
    store('');
  };

  return (
    <form
      className="editor card stack"
      aria-label={label}
      data-form={draftKey}
      onKeyDown={onKey('Escape', () => store(''))}
      onSubmit={inPage(() => run(save))}
    >
      {fields.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={values[field.name] ?? ''}
          onChange={(value) => store(JSON.stringify({ ...values, [field.name]: value }))}
        />
      ))}
      <Failure error={error} />
      <footer className="row">
        <span className="grow" />
        <Button onClick={() => store('')}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </footer>
    </form>
  );
}
