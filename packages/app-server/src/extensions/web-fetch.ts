import type { Extension } from '@epiphany/core';
import { webFetchTool } from '@epiphany/web-fetch';

export const webFetch: Extension = (thread, { kind, allow }) => {
  if (kind === 'review') return undefined;
  const tool = webFetchTool({ hosts: thread.config.web_fetch_hosts ?? [], allow });
  return { tools: () => [tool] };
};
