import { messageOf } from '@epiphany/protocol';
import {
  BookMarked,
  CircleAlert,
  History,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  Search,
  Users,
  Waypoints,
} from 'lucide-react';
import { Component, memo, type ReactNode } from 'react';
import { BoardView } from '../agents/board-view.js';
import { ChatView } from '../chat/chat-view.js';
import type { Approval } from '../data/use-approvals.js';
import { MapView } from '../map/map-view.js';
import { MemoryView } from '../memory/memory-view.js';
import { PlanView } from '../plan/plan-view.js';
import { SearchView } from '../search/search-view.js';
import { TimelineView } from '../timeline/timeline-view.js';
import { Button } from '../ui/button.js';
import { EmptyState } from '../ui/empty-state.js';
import type { Route, View } from './route.js';

export const tabs: Record<View, { label: string; icon: LucideIcon }> = {
  map: { label: 'Map', icon: Waypoints },
  plan: { label: 'Plan and rules', icon: ListChecks },
  timeline: { label: 'Timeline', icon: History },
  chat: { label: 'Chat', icon: MessageSquare },
  search: { label: 'Search', icon: Search },
  memory: { label: 'Memory', icon: BookMarked },
  agents: { label: 'Specialists', icon: Users },
};

/** A fault in one view leaves the others in reach. */
class Boundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: messageOf(error) });

  override render() {
    if (this.state.error === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This view could not be drawn" action={retry}>
        {this.state.error}
      </EmptyState>
    );
  }
}

export const CurrentView = memo(function CurrentView({ route, approval }: { route: Route; approval?: Approval }) {
  const { view, params = {} } = route;
  return (
    <Boundary key={view}>
      {view === 'map' && <MapView selectedId={params.node} graph={params.graph} />}
      {view === 'plan' && <PlanView />}
      {view === 'timeline' && <TimelineView stepId={params.step} />}
      {view === 'chat' && <ChatView approval={approval} showBlock={params.block === 'shown'} />}
      {view === 'search' && <SearchView query={params.q ?? ''} />}
      {view === 'memory' && <MemoryView recall={params.recall} />}
      {view === 'agents' && <BoardView selected={params.task} />}
    </Boundary>
  );
});
