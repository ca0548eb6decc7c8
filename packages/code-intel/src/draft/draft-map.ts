import { basename, posix, resolve } from 'node:path';
import type { CodeRef, GraphNode } from '@epiphany/protocol';
import { listFiles, listingRefusal } from '@epiphany/workspace';
import { Anchors } from '../anchors/anchors.js';
import { mapOf } from '../map/canonical.js';
import type { WorkspaceMap } from '../map/schema.js';
import { edgeId } from '../map/validate.js';
import { readTextInside } from '../read-inside.js';
import { definitionsIn } from '../symbols/definitions.js';
import { MAX_PARSED_BYTES, parseSource } from '../symbols/parse.js';
import { findDependencies } from './edges.js';
import { readManifests } from './manifests.js';
import { cutIntoParts, foldersAbove, isUnder, type Part } from './parts.js';
import { oneLine, purposeOf } from './purpose.js';
import { sourceFiles } from './sources.js';

/** A package goes by its own name; any other part by its path in the code of the part that holds it. */
function titleOf(part: Part, parts: Part[], nameOf: (folder: string) => string): string {
  if (part.kind === 'package') return nameOf(part.path);
  const packages = parts.filter(({ kind }) => kind === 'package');
  const holder = foldersAbove(part.path)
    .map((folder) => packages.find(({ path }) => path === folder))
    .find(Boolean);
  if (!holder) return part.path;
  const inner = posix.relative(`/${isUnder(part.path, holder.base) ? holder.base : holder.path}`, `/${part.path}`);
  return packages.length > 1 ? `${nameOf(holder.path)}/${inner}` : inner;
}

/** The host and owner in the name of a Go module. */
const MODULE_HOST = /^[\w-]+\.[\w.-]+\/(.*\/)?(?!v\d+$)/;
/** For a language with no parser. */
const DECLARATION = /^(\w+ )*(class|struct|enum|protocol|object|defmodule|module|func|function|fun|fn) /;

/**
 * A drafted map should outlive everyday edits. So a node names its folder, which is fresh while it exists,
 * or in a file the line that declares its largest definition.
 */
async function refOf(part: Part, read: (path: string) => string | undefined): Promise<CodeRef> {
  const folder = part.path === '.' ? part.base : part.path;
  const [largest] = part.files.toSorted((a, b) => b.bytes - a.bytes);
  if (!largest || (part.kind !== 'file' && folder !== '.')) return { path: folder };
  const { path } = largest;
  const text = read(path) ?? '';
  const definitions = (await parseSource(path, text, definitionsIn)) ?? [];
  const [main] = definitions.sort((a, b) => b.lineEnd - b.lineStart - (a.lineEnd - a.lineStart));
  const lines = text.split('\n');
  const line =
    main?.nameLine ??
    [DECLARATION, /^\w/].map((pattern) => lines.findIndex((each) => pattern.test(each)) + 1).find(Boolean);
  return line ? { path, start_line: line, end_line: line } : { path };
}

function uniqueId(title: string, taken: Set<string>): string {
  const slug = title.replace(/[^\p{L}\p{N}_.]+/gu, '-').replace(/^-|-$/g, '') || 'part';
  let id = slug;
  for (let number = 2; taken.has(id); number++) id = `${slug}-${number}`;
  taken.add(id);
  return id;
}

/** Drafts the architecture graph from a workspace's packages, folders and imports, with no model. It writes nothing. */
export async function draftMap(root: string, anchors = new Anchors(root)): Promise<WorkspaceMap> {
  const { files } = await listFiles(root).catch((error: unknown) => {
    throw listingRefusal(error);
  });
  const read = (path: string): string | undefined => readTextInside(root, path, MAX_PARSED_BYTES);
  const sources = sourceFiles(root, files);
  const manifests = await readManifests(root, files, new Set(sources.flatMap(({ path }) => foldersAbove(path))));
  const parts = cutIntoParts(sources, new Set(manifests.keys()));

  const nodes = new Map<Part, GraphNode>();
  const ids = new Set<string>();
  const filesIn = (folder: string): string[] => files.filter((path) => posix.dirname(path) === folder);
  const nameOf = (folder: string): string =>
    manifests.get(folder)?.name?.replace(MODULE_HOST, '') ?? (folder === '.' ? basename(resolve(root)) : folder);
  for (const part of parts) {
    const title = oneLine(titleOf(part, parts, nameOf));
    const description = manifests.get(part.path)?.description;
    const purpose = description ? oneLine(description) : purposeOf(part, filesIn, read);
    nodes.set(part, { id: uniqueId(title, ids), title, purpose, code_refs: [await refOf(part, read)] });
  }
  const edges = (await findDependencies(parts, manifests, read)).map(({ source, target, ref }) => {
    const [source_id = '', target_id = ''] = [source, target].map((part) => nodes.get(part)?.id);
    return { id: edgeId(source_id, 'imports', target_id), source_id, target_id, kind: 'imports', code_refs: [ref] };
  });
  return mapOf(
    await anchors.anchor(undefined, { revision: 0, graphs: { architecture: { nodes: [...nodes.values()], edges } } }),
  );
}
