import { X } from 'lucide-react';
import { useScope } from '../data/scope.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Loaded } from '../ui/loading.js';
import { plural } from '../ui/wording.js';

export function PromptBlock({ threadId, onClose }: { threadId: string; onClose: () => void }) {
  const query = useRequest('thread/epiphany/prompt', { threadId }, { refreshOn: useScope().state });
  const block = query.data?.prompt;
  return (
    <aside className="prompt-block side-panel scroll stack" aria-label="State block">
      <header className="row">
        <h2>State block</h2>
        <span className="faint grow">{block && plural(new TextEncoder().encode(block).length, 'byte')}</span>
        <Button variant="quiet" icon={X} label="Close" onClick={onClose} />
      </header>
      <Loaded query={query}>
        {({ prompt }) =>
          prompt === null ? (
            <p className="placeholder">This thread is plain, so the model gets no block.</p>
          ) : (
            <>
              <p className="faint">
                The state as it now is, in the very words that the model gets when the thread starts and after each
                compaction. In between, it is told only what changed.
              </p>
              <pre className="card prose">
                {prompt.split(/(?<=\n)/).map((line, index) => (
                  <span key={index} data-entry={line.startsWith('- ')}>
                    {line}
                  </span>
                ))}
              </pre>
            </>
          )
        }
      </Loaded>
    </aside>
  );
}
