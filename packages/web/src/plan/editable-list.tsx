import { Pencil, Plus, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { drafts, useDraftsUnder } from '../data/drafts.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Editor } from './editor.js';
import { newId, type Form } from './forms.js';
import { openForm, useOpenForms } from './open-forms.js';
import { TakeBack } from './take-back.js';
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
  const { state, threadId = '' } = usePlan();
  const editing = useOpenForms(threadId, noun);
  // As drafts, the offers to take a removal back outlast a reload and a look at another view.
  const removed = `${threadId} removed ${noun} `;
  const removals = useDraftsUnder(removed);
  /** The record whose form has just closed. */
  const [closed, setClosed] = useState<{ id: string }>();
  const [list, adder] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    if (!closed) return;
    (list.current?.querySelector<HTMLElement>(`[data-edits="${CSS.escape(closed.id)}"]`) ?? adder.current)?.focus();
  }, [closed, list, adder]);

  // A form stays though its record is new, or has been removed by someone else.
  const unlisted = editing.filter((id) => !records.some((record) => record.id === id));
  const rows: { id: string; record?: R }[] = [
    ...records.map((record) => ({ id: record.id, record })),
    ...unlisted.map((id) => ({ id })),
  ];
  const lastInUse = rows.findLastIndex(({ id }) => editing.includes(id) || id === closed?.id);
  const edit = (id: string): void => openForm(threadId, formOf(id), state);
  const editor = (id: string) => {
    const form = formOf(id);
    const [name = ''] = Object.values(form.read(state) ?? {});
    const onRemoved = (revision: number): void => drafts.set(removed + revision, `Removed: ${name}`);
    return <Editor {...{ form, threadId, onRemoved }} onDone={() => setClosed({ id })} />;
  };
  const offer = (revision: string) => {
    const forget = (): void => drafts.set(removed + revision, '');
    return (
      <>
        <TakeBack threadId={threadId} revision={Number(revision)} onDone={forget} />
        <Button variant="quiet" icon={X} label="Dismiss" onClick={forget} />
      </>
    );
  };

  const add = threadId && (
    <Button ref={adder} variant="quiet" icon={Plus} onClick={() => edit(newId(noun))}>
      Add a {noun}
    </Button>
  );
  return (
    <Section title={title} count={records.length} action={add}>
      {removals.map((revision) => (
        <Callout key={revision} tone="neutral" action={offer(revision)}>
          {drafts.get(removed + revision)}
        </Callout>
      ))}
      <div ref={list}>
        {rows.length === 0 ? (
          <p className="placeholder">{placeholder}</p>
        ) : (
          <Paged items={rows} pageSize={PAGE} least={lastInUse + 1} className="card divided">
            {({ id, record }) => (
              <li key={id}>
                {record && (
                  <div className="plan-row" hidden={editing.includes(id)}>
                    {children(record)}
                    {threadId && (
                      <Button
                        variant="quiet"
                        icon={Pencil}
                        label={`Edit this ${noun}`}
                        data-edits={id}
                        onClick={() => edit(id)}
                      />
                    )}
                  </div>
                )}
                {editing.includes(id) && editor(id)}
              </li>
            )}
          </Paged>
        )}
      </div>
    </Section>
  );
}
