import { editedLines } from '@epiphany/apply-patch';
import type { EditedFile, EpiphanyThreadState as State } from '@epiphany/protocol';
import { gateWrite, type Naming } from '@epiphany/state';
import { relativeInside } from '@epiphany/workspace';

/** The paths that lie in a folder, relative to it. */
export const pathsInside = (root: string, absolutePaths: readonly string[]): string[] =>
  absolutePaths.flatMap((path) => relativeInside(root, path) ?? []);

/** Why the state refuses an edit, if it does. `shown` has its refs resolved. */
export function refusalOf(
  shown: State,
  root: string,
  { paths, files }: { paths: string[]; files: EditedFile[] },
  staleClaims: readonly string[],
  name?: Naming,
): string | undefined {
  const linesEditedIn = (path: string): ReturnType<typeof editedLines> | undefined => {
    const { before, after } = files.find((file) => relativeInside(root, file.path) === path) ?? {};
    return (
      before && after && editedLines(Buffer.from(before).toString('latin1'), Buffer.from(after).toString('latin1'))
    );
  };
  const inside = pathsInside(root, paths);
  return inside.length > 0 ? gateWrite(shown, inside, staleClaims, linesEditedIn, name) : undefined;
}
