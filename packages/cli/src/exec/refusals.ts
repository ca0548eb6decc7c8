import type { AppServerClient, Result } from '@epiphany/app-server-protocol';
import { shellWord } from '@epiphany/protocol';
import { printWarning } from '../terminal/output.js';

const UNCONFINED = '--sandbox danger-full-access';
const tomlKey = (name: string): string => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));

/** Says on stderr what needed approval, and how to allow it. The server hears that nobody can answer, not a "no". */
export function explainRefusals(client: AppServerClient, { approvalPolicy, sandbox }: Result<'thread/start'>): void {
  const refuse = (what: string, reason: string | null | undefined, remedy: string): never => {
    const why = reason ? ` (${reason})` : '';
    printWarning(`${what} needs approval${why}, and there is nobody to ask. To allow it, ${remedy}.`);
    throw new Error('There is nobody to ask.');
  };
  const asksForAll = approvalPolicy === 'untrusted';
  const flags = (...needed: (string | false)[]): string =>
    [...needed, asksForAll && '--ask-for-approval on-request'].filter(Boolean).join(' ');

  client.handle('item/commandExecution/requestApproval', ({ command, reason, outsideSandbox }) => {
    const leaves = Boolean(outsideSandbox) && sandbox.type !== 'dangerFullAccess';
    const remedy = `add ${flags(leaves && UNCONFINED)}, or allow it for this project in the chat`;
    return refuse(`Running ${JSON.stringify(command)}${leaves ? ' outside the sandbox' : ''}`, reason, remedy);
  });
  client.handle('item/fileChange/requestApproval', ({ reason }) => {
    const wider = sandbox.type === 'readOnly' ? '--sandbox workspace-write' : `--add-dir FOLDER or ${UNCONFINED}`;
    return refuse('An edit', reason, `add ${flags(Boolean(reason) && wider)}`);
  });
  client.handle('mcpServer/elicitation/request', ({ serverName, _meta: { tool_name: tool, question } }) => {
    if (question && serverName === 'hook') return refuse(`A call of ${tool}`, question, 'use the chat');
    if (question) return refuse(`Fetching from ${tool}`, null, `add -c ${shellWord(`web_fetch_hosts=["${tool}"]`)}`);
    const key = `mcp_servers.${tomlKey(serverName)}.tools.${tomlKey(tool)}.approval_mode`;
    return refuse(`The tool ${tool} of ${serverName}`, null, `add -c ${shellWord(`${key}=approve`)}`);
  });
  // Under this policy the server does not ask.
  if (approvalPolicy !== 'never') return;
  client.on('item/completed', ({ item }) => {
    if (item.type !== 'commandExecution' || item.status !== 'declined') return;
    printWarning(
      `${JSON.stringify(item.command)} was not run: it would leave the sandbox. To allow it, add ${UNCONFINED}.`,
    );
  });
}
