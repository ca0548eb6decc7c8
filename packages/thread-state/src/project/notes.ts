import { readMapExtras } from '@epiphany/code-intel';
import { type CodeRef, EpiphanyError, type Note } from '@epiphany/protocol';
import { findProject, realPath, relativeInside } from '@epiphany/workspace';
import { editMap } from '../workspace/map.js';
import { notesAsState, refAt } from '../workspace/note-refs.js';
import type { Project } from './project.js';

/** Each with its code where that is now, and whether it has changed. */
export async function placedNotes({ workspace }: Project, notes: readonly Note[]): Promise<Note[]> {
  const shown = await workspace.anchors.resolve(notesAsState(notes));
  return notes.map((note, at) => (note.ref ? { ...note, ref: refAt(shown, at) } : note));
}

/** A secret may have become known since a note was saved. */
export function maskedNotes(project: Project, notes: readonly Note[]): Note[] {
  if (notes.length === 0) return [];
  const masks = project.workspace.masks.refresh();
  project.learnSecretsOf(findProject(project.workspace.top).main);
  return notes.map((note) => ({ ...note, text: masks.mask(note.text) }));
}

export const shownNotes = (project: Project, notes: readonly Note[]): Promise<Note[]> =>
  placedNotes(project, maskedNotes(project, notes));

const refuse = (message: string): never => {
  throw new EpiphanyError('invalidParams', message);
};

async function fileOf({ workspace }: Project, symbol: string): Promise<string> {
  const { results } = await workspace.symbols({ relation: 'definitions', name: symbol });
  const [path, ...others] = new Set(results.map((result) => result.path));
  if (path !== undefined && others.length === 0) return path;
  return refuse(
    `symbol: ${JSON.stringify(symbol)} is defined in ${path ? 'several files' : 'no file'}. Give its path too.`,
  );
}

/** `path` is absolute. */
async function anchorOf(
  project: Project,
  path: string | undefined,
  symbol: string | undefined,
): Promise<CodeRef | undefined> {
  const { anchors, root } = project.workspace;
  const inside = path ? relativeInside(root, realPath(path)) : symbol && (await fileOf(project, symbol));
  if (path && inside === undefined) refuse(`${path} is outside the project. Leave the path out.`);
  // The top folder is all the code, which is as good as none.
  if (!inside || inside === '.') return undefined;
  const anchored = await anchors.anchor(
    undefined,
    notesAsState([{ id: 'note', ref: { path: inside, ...(symbol && { symbol }) } }]),
  );
  if (refAt(await anchors.resolve(anchored), 0)?.freshness !== 'missing') return refAt(anchored, 0);
  return refuse(
    symbol
      ? `${inside} defines no ${JSON.stringify(symbol)}. Mend the symbol, or leave it out.`
      : `The project has no file or folder ${inside}. Mend the path, or leave it out.`,
  );
}

export interface NewNote extends Pick<Note, 'text' | 'author' | 'thread_id' | 'turn_id'> {
  /** Absolute. */
  path?: string | undefined;
  symbol?: string | undefined;
}

export async function addNote(project: Project, { path, symbol, text, ...source }: NewNote): Promise<Note> {
  project.refuseIfNone();
  const ref = await anchorOf(project, path, symbol);
  return project.memory.remember({ ...source, text: project.workspace.masks.refresh().mask(text), ref });
}

async function requireNote(project: Project, id: string): Promise<Note> {
  const note = (await project.notes()).find((known) => known.id === id);
  if (note) return note;
  throw new EpiphanyError(
    'notFound',
    `There is no note ${JSON.stringify(id.slice(0, 80))}. "epiphany notes" lists them.`,
  );
}

const sharedForm = ({ id, text, ref }: Note): Pick<Note, 'id' | 'text' | 'ref'> => ({ id, text, ref });

/** Replaces or removes the map's copy of a note, if it has one. */
async function updateShared({ workspace }: Project, id: string, note?: Note): Promise<void> {
  if (!(await readMapExtras(workspace.root)).notes?.some((shared) => shared.id === id)) return;
  await editMap(workspace, (map, { notes = [] }) => ({
    map,
    extras: { notes: notes.flatMap((shared) => (shared.id !== id ? shared : note ? sharedForm(note) : [])) },
  }));
}

/** The words are then the user's, and are about the code as it is now. */
export async function editNote(project: Project, id: string, text: string): Promise<Note> {
  const { anchors, masks } = project.workspace;
  const was = await requireNote(project, id);
  const ref = refAt(await anchors.anchor(undefined, notesAsState([was]), [id]), 0);
  const note: Note = { id, text: masks.refresh().mask(text.trim()), ref, author: 'user', created_at: was.created_at };
  await project.memory.revise(note);
  await updateShared(project, id, note);
  return note;
}

export async function deleteNote(project: Project, id: string): Promise<Note> {
  const note = await requireNote(project, id);
  await updateShared(project, id);
  await project.memory.forget(id);
  return note;
}

/** Copies the user's notes into the map, for the team. Returns how many it did not have. */
export async function shareNotes(project: Project): Promise<number> {
  const own = maskedNotes(project, project.memory.notes);
  let added = 0;
  if (own.length > 0)
    await editMap(project.workspace, (map, { notes = [] }) => {
      // The map's copy may have been edited by someone else since.
      const lacking = own.filter(({ id }) => !notes.some((shared) => shared.id === id));
      added = lacking.length;
      return { map, extras: { notes: [...notes, ...lacking.map(sharedForm)] } };
    });
  return added;
}
