import type { RewindReport, TimelineEntry } from '@epiphany/protocol';
import type { ReactNode } from 'react';
import { FilePath } from '../code/file-path.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Ticked } from '../ui/ticked.js';

type Leftovers = NonNullable<NonNullable<TimelineEntry['rewind']>['left']>;

export function PreviewList<T>({
  title,
  items,
  children,
}: {
  title: string;
  items: T[];
  children: (item: T) => ReactNode;
}) {
  return (
    items.length > 0 && (
      <Section title={title} count={items.length}>
        <Paged items={items} pageSize={6} className="preview-list card divided">
          {(item, index) => <li key={index}>{children(item)}</li>}
        </Paged>
      </Section>
    )
  );
}

/** What a rewind or a redo does not take back, and why. */
export function LeftoverLists({ title, left: { paths, remarks } }: { title: string; left: Leftovers }) {
  return (
    <>
      <PreviewList title={title} items={Object.entries(paths)}>
        {([path, reason]) => (
          <>
            <FilePath path={path} />
            <p className="faint prose">
              <Ticked text={reason} />
            </p>
          </>
        )}
      </PreviewList>
      <PreviewList title="Warnings" items={remarks}>
        {(remark) => (
          <p className="prose">
            <Ticked text={remark} />
          </p>
        )}
      </PreviewList>
    </>
  );
}

export function FilesPreview({ report, title, leftTitle }: { report: RewindReport; title: string; leftTitle: string }) {
  const { restoredPaths, skipReasons, warnings, beyondProject } = report;
  return (
    <>
      <PreviewList title={title} items={restoredPaths}>
        {(path) => <FilePath path={path} />}
      </PreviewList>
      <LeftoverLists title={leftTitle} left={{ paths: skipReasons, remarks: warnings.concat(beyondProject ?? []) }} />
    </>
  );
}
