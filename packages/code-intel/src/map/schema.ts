import {
  codeRefSchema,
  edgeSchema,
  type Graphs,
  type Invariant,
  invariantSchema,
  linkSchema,
  nodeSchema,
} from '@epiphany/protocol';
import * as z from 'zod';

/** The durable part of a state. */
export interface WorkspaceMap {
  graphs?: Graphs;
  invariants?: Invariant[];
}

export const FORMAT_VERSION = 1;

// People write this file, so unlike a stored state it is strict: a misspelt key would else be dropped in silence.
// Keys are written in the order in which they stand here.
function buildSchema() {
  const id = z.string().min(1);
  const { start_line, end_line, symbol, note, fingerprint } = codeRefSchema.shape;
  const ref = z
    .strictObject({
      path: z.string().min(1).describe('A file or folder, relative to the workspace.'),
      start_line,
      end_line,
      symbol,
      note,
      fingerprint: fingerprint.describe('Written by Epiphany. Delete it when you point the ref somewhere else.'),
    })
    .meta({ id: 'code_ref' });
  const code_refs = z.array(ref).optional();
  const { title, purpose, mechanism, metaphor, status } = nodeSchema.shape;
  const { kind, label } = edgeSchema.shape;
  const { description, rationale, check } = invariantSchema.shape;
  const node = z.strictObject({ id, title, purpose, mechanism, metaphor, status, code_refs });
  const edge = z.strictObject({ id: id.optional(), source_id: id, target_id: id, kind, label, mechanism, code_refs });
  const graph = z
    .strictObject({ nodes: z.array(node).optional(), edges: z.array(edge).optional() })
    .meta({ id: 'graph' });
  const link = z.strictObject({
    id: id.optional(),
    dataflow_node_id: id,
    architecture_node_id: id,
    relationship: linkSchema.shape.relationship,
    code_refs,
  });
  const invariant = z.strictObject({
    id,
    description,
    author: z
      .literal('model')
      .optional()
      .describe("A model wrote it, so it is no rule of the user's. Delete this to make it one."),
    status: invariantSchema.shape.status.optional().describe('Ignored: every thread starts with it as assumed.'),
    rationale,
    check: check.describe('A command that passes while the invariant holds. Loading the map never runs it.'),
    protect: z
      .array(
        z
          .string()
          .regex(
            /^(?![/\\~]|.*(^|[/\\])\.\.([/\\]|$))[^*\0]+$/,
            'must be a file or folder inside the worktree, with no pattern',
          ),
      )
      .optional()
      .describe('Files and folders that agents cannot change, from the top of the worktree.'),
    code_refs,
  });
  const command = z.string().min(1).optional();
  const commands = z.strictObject({ test: command, lint: command, build: command });
  const shared = z.strictObject({ id, text: z.string().min(1).max(2000), ref: ref.optional() });
  const file = z
    .strictObject({
      $schema: z.string().optional(),
      format_version: z.literal(FORMAT_VERSION),
      commands: commands.optional().describe('Shown to the model. Loading the map never runs them.'),
      invariants: z.array(invariant).optional(),
      graphs: z
        .strictObject({ architecture: graph.optional(), dataflow: graph.optional(), links: z.array(link).optional() })
        .optional(),
      notes: z.array(shared).optional().describe('Facts that a model is shown when it meets their code.'),
    })
    .meta({ title: 'Epiphany workspace map' });
  return { file, ref, node, edge, link, invariant };
}

let built: ReturnType<typeof buildSchema> | undefined;

/** Built on first use: most processes never read a map. */
export const mapSchemas = (): ReturnType<typeof buildSchema> => (built ??= buildSchema());

export type MapFile = z.infer<ReturnType<typeof buildSchema>['file']>;

/** What the file holds that is no part of a state. */
export type MapExtras = Pick<MapFile, '$schema' | 'commands' | 'notes'>;

/** The JSON Schema of `.epiphany/map.json`. */
export const mapJsonSchema = (): Record<string, unknown> => z.toJSONSchema(mapSchemas().file, { io: 'input' });
