import { useEffect } from 'react';
import { useClient, type Workspace } from './scope.js';
import { useRequest, type Query } from './use-query.js';

export function useWorkspace(): Query<Workspace> {
  const client = useClient();
  const query = useRequest('workspace/epiphany/read', {});
  useEffect(() => client.on('workspace/epiphany/mapUpdated', query.reload), [client, query.reload]);
  return query;
}
