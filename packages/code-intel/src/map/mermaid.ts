import type { WorkspaceMap } from './schema.js';

/** Anything that Mermaid could read as syntax, Markdown or HTML becomes an entity. */
function label(text: string): string {
  const flat = text.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ');
  return `"${flat.replace(/[^\p{L}\p{M}\p{N} .,/@_-]/gu, (each) => `#${each.codePointAt(0)};`) || ' '}"`;
}

/** Both graphs and their links as one Mermaid flowchart. */
export function mapToMermaid({ graphs }: WorkspaceMap): string {
  // A map's ids may be any text, Mermaid's keywords included, so nodes are numbered.
  const names = new Map<string, string>();
  const name = (id: string): string => {
    const numbered = names.get(id) ?? `n${names.size}`;
    names.set(id, numbered);
    return numbered;
  };
  const arrow = (from: string, line: string, text: string | undefined, to: string): string =>
    `${name(from)} ${line}${text ? `|${label(text)}|` : ''} ${name(to)}`;
  const lines = ['flowchart LR'];
  for (const part of ['architecture', 'dataflow'] as const) {
    const { nodes = [], edges = [] } = graphs?.[part] ?? {};
    if (nodes.length === 0) continue;
    lines.push(`  subgraph ${part}`);
    for (const node of nodes) lines.push(`    ${name(node.id)}[${label(node.title)}]`);
    for (const edge of edges)
      lines.push(`    ${arrow(edge.source_id, '-->', edge.label ?? edge.kind, edge.target_id)}`);
    lines.push('  end');
  }
  for (const link of graphs?.links ?? []) {
    lines.push(`  ${arrow(link.dataflow_node_id, '-.->', link.relationship, link.architecture_node_id)}`);
  }
  return `${lines.join('\n')}\n`;
}
