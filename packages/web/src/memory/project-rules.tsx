import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { ListedRule } from '@epiphany/protocol';
import { Pin, Plus } from 'lucide-react';
import { useState } from 'react';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { invariantForm, pathsIn } from '../plan/forms.js';
import { openDraft } from '../plan/open-forms.js';
import { ProtectedPaths } from '../plan/protected-paths.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { Loaded } from '../ui/loading.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Badge } from '../ui/status.js';
import { plural } from '../ui/wording.js';
import { DraftForm } from './draft-form.js';
import { RemovableRow } from './removable-row.js';

type Pinning = Pick<ListedRule, 'description' | 'check' | 'protect'>;

const fields = invariantForm('').fields.filter(({ name }) => ['description', 'check', 'protect'].includes(name));

const scopeOf = ({ scope, threadIds = [] }: ListedRule): string =>
  scope === 'project' ? 'Project' : scope === 'map' ? 'Team’s map' : plural(threadIds.length, 'thread');

export function ProjectRules() {
  const { workspace, state } = useScope();
  const { cwd } = workspace;
  const rules = useRequest('workspace/epiphany/rules', { cwd }, { refreshOn: state?.revision, everyMs: 5000 });
  const { run, error } = useAction();
  const [warnings, setWarnings] = useState<string[]>([]);
  const pin = async (client: AppServerClient, { description, check, protect }: Pinning): Promise<void> => {
    setWarnings((await client.request('workspace/epiphany/pin', { cwd, description, check, protect })).warnings);
    rules.reload();
  };
  const draftKey = `${JSON.stringify(cwd)} new rule`;
  const add = (
    <Button variant="quiet" icon={Plus} onClick={() => openDraft(draftKey, {})}>
      Pin a rule
    </Button>
  );
  const row = (rule: ListedRule) => (
    <li key={`${rule.id} ${rule.description}`}>
      <RemovableRow
        verb="Unpin"
        warning={`It goes from every thread${rule.scope === 'map' ? ', and from .epiphany/map.json' : ''}.`}
        onRemove={(client) => client.request('workspace/epiphany/unpin', { cwd, id: rule.id }).then(rules.reload)}
      >
        <div className="grow">
          <p className="statement prose">{rule.description}</p>
          {rule.check && <code className="soft prose">{rule.check}</code>}
          {rule.protect && <ProtectedPaths paths={rule.protect} />}
        </div>
        <Badge label={scopeOf(rule)} tone={rule.scope === 'project' ? 'accent' : 'neutral'} />
        {rule.scope === 'thread' && (
          <Button
            variant="quiet"
            icon={Pin}
            label="Pin for the project"
            onClick={() => run((client) => pin(client, rule))}
          />
        )}
      </RemovableRow>
    </li>
  );
  return (
    <Section title="Rules" count={rules.data?.data.length} action={add}>
      <DraftForm
        label="Pin a rule"
        {...{ draftKey, fields }}
        onSave={(client, { description = '', check, protect = '' }) =>
          pin(client, { description, check, protect: pathsIn(protect.trim()) })
        }
      />
      <Failure error={error} />
      {[...warnings, ...(rules.data?.warnings ?? [])].map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <Loaded query={rules}>
        {({ data }) =>
          data.length === 0 ? (
            <p className="placeholder">
              A pinned rule reaches every thread of this project, and only you can change it.
            </p>
          ) : (
            <Paged items={data} pageSize={30} className="card divided">
              {row}
            </Paged>
          )
        }
      </Loaded>
    </Section>
  );
}
