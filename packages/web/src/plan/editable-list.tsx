import { Pencil, Plus } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Editor } from './editor.js';
import { newId, type Form } from './forms.js';
import { usePlan } from './use-plan.js';

const PAGE = 50;

interface EditableListProps<R> {
  title: string;
  noun: string;
  records: R[];
  formOf: (id: string) => Form;
  /** Says what the list is for, while it is empty. */
  placeholder: string;
  children: (record: R) => ReactNode;
}

export function EditableList<R extends { id: string }>({
  title,
  noun,
  records,
  formOf,
  placeholder,
  children,
}: EditableListProps<R>) {
  const { threadId } = usePlan();
  const [editing, setEditing] = useState<{ id: string; index: number }>();
  const opener = useRef<HTMLElement>(null);
  const edit = (id: string, index: number, button: HTMLElement): void => {
    opener.current = button;
    setEditing({ id, index });
  };
  const finish = (): void => {
    setEditing(undefined);
    requestAnimationFrame(() => opener.current?.focus());
  };

  const rows: { id: string; record?: R }[] = records.map((record) => ({ id: record.id, record }));
  // The form keeps its place though its record is new, or has been removed by someone else.
  if (editing && !records.some(({ id }) => id === editing.id)) rows.splice(editing.index, 0, { id: editing.id });

  const add = threadId && (
    <Button
      variant="quiet"
      icon={Plus}
      onClick={(event) => edit(newId(noun), Math.min(records.length, PAGE - 1), event.currentTarget)}
    >
      Add a {noun}
    </Button>
  );
  return (
    <Section title={title} count={records.length} action={add}>
      {rows.length === 0 ? (
        <p className="placeholder">{placeholder}</p>
      ) : (
        <Paged items={rows} pageSize={PAGE} className="card divided">
          {({ id, record }, index) => (
            <li key={id}>
              {record && (
                <div className="plan-row" hidden={id === editing?.id}>
                  {children(record)}
                  {threadId && (
                    <Button
                      variant="quiet"
                      icon={Pencil}
                      label={`Edit this ${noun}`}
                      onClick={(event) => edit(id, index, event.currentTarget)}
                    />
                  )}
                </div>
              )}
              {threadId && id === editing?.id && <Editor form={formOf(id)} threadId={threadId} onDone={finish} />}
            </li>
          )}
        </Paged>
      )}
    </Section>
  );
}
