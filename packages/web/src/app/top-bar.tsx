import { Eye, LoaderCircle, Radio } from 'lucide-react';
import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { useScope } from '../data/scope.js';
import { Badge, running, StatusIcon } from '../ui/status.js';
import logo from './logo.svg';
import { Link, navigate } from './navigation.js';
import { views, type Route, type View } from './route.js';
import { ThemeSwitch } from './theme-switch.js';
import { ThreadSwitcher } from './thread-switcher.js';
import { tabs } from './views.js';

/** The keys that open a view with the focus in its field. */
const finders: Record<string, View | undefined> = { '/': 'search', f: 'map' };

/** The digits open the views, / the search and F the list of nodes. */
function useViewKeys(threadId: string | undefined): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.metaKey || event.ctrlKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest('input, textarea, select, dialog')) return;
      const finder = finders[event.key.toLowerCase()];
      const view = finder ?? views[Number(event.key) - 1];
      if (!view) return;
      event.preventDefault();
      flushSync(() => navigate({ threadId, view }));
      const field = finder && document.querySelector<HTMLInputElement>('input[data-finder]');
      field?.focus({ preventScroll: true });
      field?.select();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [threadId]);
}

export function TopBar({
  route: { threadId, view: current },
  waitingElsewhere,
}: {
  route: Route;
  waitingElsewhere: number;
}) {
  const { thread, state, held, live, runningTurnId } = useScope();
  useViewKeys(threadId);
  return (
    <header className="top-bar">
      <div className="row">
        <img src={logo} alt="Epiphany" width={22} height={22} />
        <ThreadSwitcher view={current} waitingElsewhere={waitingElsewhere} />
      </div>
      <nav aria-label="Views">
        {views.map((view, index) => {
          const { label, icon: Icon } = tabs[view];
          return (
            <Link
              key={view}
              to={{ threadId, view }}
              aria-current={view === current ? 'page' : undefined}
              aria-keyshortcuts={String(index + 1)}
              title={`${label} (${index + 1})`}
            >
              {view === 'chat' && runningTurnId ? <StatusIcon {...running} /> : <Icon />}
              {label}
            </Link>
          );
        })}
      </nav>
      <div className="row">
        {thread && state && <span className="revision faint truncate">Revision {state.revision}</span>}
        <span className="row" role="status" aria-label="Connection">
          {!live && <Badge label="Reconnecting" icon={LoaderCircle} tone="warn" />}
          {live && (held ? <Badge label="Following" icon={Eye} tone="accent" /> : <Badge label="Live" icon={Radio} />)}
        </span>
        <ThemeSwitch />
      </div>
    </header>
  );
}
