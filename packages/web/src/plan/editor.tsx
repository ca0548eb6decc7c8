import { Trash2 } from 'lucide-react';
import { useState, type ChangeEvent, type KeyboardEvent } from 'react';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { submitOnEnter } from '../ui/keys.js';
import { startingValues, type Field, type Form } from './forms.js';
import { usePlan } from './use-plan.js';
import { findConflict, saveEdit, type Conflict, type Values } from './save-edit.js';

interface FieldInputProps {
  field: Field;
  value: string;
  first: boolean;
  onChange: (value: string) => void;
}

function FieldInput({
  field: { label, options, code, required, placeholder },
  value,
  first,
  onChange,
}: FieldInputProps) {
  const shared = {
    className: `input ${code ? 'code' : ''}`,
    'aria-label': label,
    value,
    onChange: (event: ChangeEvent<HTMLTextAreaElement | HTMLSelectElement>) => onChange(event.target.value),
  };
  return (
    <label className="field">
      <span className="soft">{label}</span>
      {options ? (
        <select {...shared}>
          {Object.entries(options).map(([option, { label: text }]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <textarea
          {...shared}
          {...{ required, placeholder }}
          rows={1}
          spellCheck={!code}
          autoFocus={first}
          onKeyDown={submitOnEnter}
        />
      )}
    </label>
  );
}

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

/** A form for one record. If someone else changes the same field meanwhile, it shows their text and asks. */
export function Editor({ form, threadId, onDone }: { form: Form; threadId: string; onDone: () => void }) {
  const { state } = usePlan();
  const [base] = useState(() => form.read(state));
  const [draft, setDraft] = useState(() => startingValues(form, state));
  const { run, busy, error } = useAction();
  const conflict = busy ? undefined : findConflict({ ...form, base, draft }, state);

  const save = (over: Values | undefined, overrule?: boolean): void =>
    run(async (client) => {
      // A conflict that only the server knew of shows by itself, when the state that caused it arrives.
      if (!(await saveEdit(client, threadId, state, { ...form, base: over, draft, overrule }))) onDone();
    });
  const replace = ({ theirs, fields }: Conflict): void =>
    save(theirs && { ...base, ...Object.fromEntries(fields.map((name) => [name, theirs[name] ?? ''])) });
  const remove = (): void =>
    run(async (client) => {
      const patch = { remove: [form.id] };
      await client.request('thread/epiphany/update', { threadId, patch, expectedRevision: state.revision });
      onDone();
    });
  const cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') onDone();
  };

  return (
    <form
      className="editor stack"
      aria-label={`Edit the ${form.noun}`}
      onKeyDown={cancelOnEscape}
      onSubmit={(event) => {
        event.preventDefault();
        if (!conflict && !busy) save(base);
      }}
    >
      {form.fields.map((field, index) => (
        <FieldInput
          key={field.name}
          field={field}
          first={index === 0}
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
        <Button onClick={onDone}>{conflict ? 'Keep theirs' : 'Cancel'}</Button>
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
