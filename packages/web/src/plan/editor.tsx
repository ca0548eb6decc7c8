import { Trash2 } from 'lucide-react';
import { useDraft } from '../data/drafts.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { inPage, onKey } from '../ui/keys.js';
import { FieldInput } from './field-input.js';
import { type Form, requireFilled } from './forms.js';
import { type FormDraft, formKey } from './open-forms.js';
import { usePlan } from './use-plan.js';
import { findConflict, saveEdit, type Conflict, type Values } from './save-edit.js';

function ConflictNotice({ form, conflict: { theirs, fields } }: { form: Form; conflict: Conflict }) {
  return (
    <Callout tone="warn">
      <strong>
        This {form.noun} was {theirs ? 'changed' : 'removed'} while you were editing it.
      </strong>
      {form.fields
        .filter(({ name }) => fields.includes(name))
        .map(({ name, label }) => (
          <p key={name}>
            <span className="soft">{label} is now: </span>
            {theirs?.[name] || <em>empty</em>}
          </p>
        ))}
    </Callout>
  );
}

interface EditorProps {
  form: Form;
  threadId: string;
  onDone: () => void;
  onRemoved?: (revision: number) => void;
}

/** An open form for one record. If someone else changes the same field meanwhile, it shows their text and asks. */
export function Editor({ form, threadId, onDone, onRemoved }: EditorProps) {
  const { state } = usePlan();
  const key = formKey(threadId, form);
  const [stored, store] = useDraft(key);
  const { base, draft }: FormDraft = JSON.parse(stored || '{"draft":{}}');
  const setDraft = (values: Values): void => store(JSON.stringify({ base, draft: values }));
  const close = (): void => {
    store('');
    onDone();
  };
  const { run, busy, error } = useAction();
  const conflict = busy ? undefined : findConflict({ ...form, base, draft }, state);

  const save = (over: Values | undefined, overrule?: boolean): void =>
    run(async (client) => {
      requireFilled(form.fields, draft);
      // A conflict that only the server knew of shows by itself, when the state that caused it arrives.
      if (!(await saveEdit(client, threadId, state, { ...form, base: over, draft, overrule }))) close();
    });
  const replace = ({ theirs, fields }: Conflict): void =>
    save(theirs && { ...base, ...Object.fromEntries(fields.map((name) => [name, theirs[name] ?? ''])) });
  const remove = (): void =>
    run(async (client) => {
      const patch = { remove: [form.id] };
      const { revision } = await client.request('thread/epiphany/update', { threadId, patch });
      close();
      onRemoved?.(revision);
    });

  return (
    <form
      className="editor stack"
      aria-label={`Edit the ${form.noun}`}
      data-form={key}
      onKeyDown={onKey('Escape', close)}
      onSubmit={inPage(() => {
        if (!conflict && !busy) save(base);
      })}
    >
      {form.fields.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={draft[field.name] ?? ''}
          onChange={(value) => setDraft({ ...draft, [field.name]: value })}
        />
      ))}
      {conflict && <ConflictNotice form={form} conflict={conflict} />}
      {error && draft.status === 'verified' && base?.status !== 'verified' ? (
        <Callout tone="bad" action={<Button onClick={() => save(base, true)}>Save on my word</Button>}>
          {error}
        </Callout>
      ) : (
        <Failure error={error} />
      )}
      <footer className="row">
        {form.id && form.read(state) && (
          <Button variant="quiet" icon={Trash2} onClick={remove}>
            Remove
          </Button>
        )}
        <span className="grow" />
        <Button onClick={close}>{conflict ? 'Keep theirs' : 'Cancel'}</Button>
        {conflict ? (
          <Button key="replace" onClick={() => replace(conflict)}>
            Use mine
          </Button>
        ) : (
          <Button key="save" type="submit" variant="primary" busy={busy}>
            Save
          </Button>
        )}
      </footer>
    </form>
  );
}
