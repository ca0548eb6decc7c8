import type { Note } from '@epiphany/protocol';
import { Pencil, Plus } from 'lucide-react';
import { FileLink } from '../code/file-link.js';
import { useDraft } from '../data/drafts.js';
import { useScope } from '../data/scope.js';
import { useRequest } from '../data/use-query.js';
import type { Field } from '../plan/forms.js';
import { openDraft } from '../plan/open-forms.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { Loaded } from '../ui/loading.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Badge } from '../ui/status.js';
import { freshnessStatus } from '../ui/statuses.js';
import { DraftForm } from './draft-form.js';
import { RemovableRow } from './removable-row.js';

const authors = { user: 'By you', model: 'By the model', team: 'By the team' };

const textField: Field = { name: 'text', label: 'Note', ifBlank: 'Say what is to be remembered.' };
const newFields: Field[] = [
  textField,
  { name: 'path', label: 'File', code: true, placeholder: 'The file or folder that it is about, if any' },
  { name: 'symbol', label: 'Symbol', code: true, placeholder: 'A function or a class, if any' },
];

function NoteRow({
  note: { id, text, ref, author },
  cwd,
  onChanged,
}: {
  note: Note;
  cwd: string;
  onChanged: () => void;
}) {
  const draftKey = `${JSON.stringify(cwd)} note ${id}`;
  const [editing] = useDraft(draftKey);
  if (editing) {
    return (
      <DraftForm
        label="Edit the note"
        draftKey={draftKey}
        fields={[textField]}
        onSave={(client, values) =>
          client.request('workspace/epiphany/saveNote', { cwd, id, text: values.text ?? '' }).then(onChanged)
        }
      />
    );
  }
  return (
    <RemovableRow
      verb="Delete"
      warning={`The note cannot be brought back${author === 'team' ? ', and goes from the team’s notes too' : ''}.`}
      onRemove={(client) => client.request('workspace/epiphany/deleteNote', { cwd, id }).then(onChanged)}
    >
      <div className="grow">
        <p className="prose">{text}</p>
        <p className="row">
          <span className="byline faint">{authors[author]}</span>
          {ref && <FileLink path={ref.path} start={ref.start_line} end={ref.end_line} />}
        </p>
      </div>
      {ref?.freshness && ref.freshness !== 'fresh' && <Badge {...freshnessStatus[ref.freshness]} />}
      <Button variant="quiet" icon={Pencil} label="Edit this note" onClick={() => openDraft(draftKey, { text })} />
    </RemovableRow>
  );
}

export function Notes() {
  const { cwd } = useScope().workspace;
  const notes = useRequest('workspace/epiphany/notes', { cwd }, { everyMs: 3000 });
  const draftKey = `${JSON.stringify(cwd)} new note`;
  const add = (
    <Button variant="quiet" icon={Plus} onClick={() => openDraft(draftKey, {})}>
      Add a note
    </Button>
  );
  return (
    <Section title="Notes" count={notes.data?.data.length} action={add}>
      <DraftForm
        label="Add a note"
        draftKey={draftKey}
        fields={newFields}
        onSave={(client, { text = '', path, symbol }) =>
          client
            .request('workspace/epiphany/saveNote', {
              cwd,
              text,
              path: path?.trim() || null,
              symbol: symbol?.trim() || null,
            })
            .then(notes.reload)
        }
      />
      {notes.data?.warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <Loaded query={notes}>
        {({ data }) =>
          data.length === 0 ? (
            <p className="placeholder">
              A note is shown to a later thread when it reads, finds or edits the note’s code.
            </p>
          ) : (
            <Paged items={data.toReversed()} pageSize={30} className="notes card divided">
              {(note) => (
                <li key={note.id}>
                  <NoteRow note={note} cwd={cwd} onChanged={notes.reload} />
                </li>
              )}
            </Paged>
          )
        }
      </Loaded>
    </Section>
  );
}
