import { amended, Link, useRoute } from '../app/navigation.js';
import { lineRange } from '../data/records.js';
import { relativePath } from '../ui/wording.js';
import { FilePath } from './file-path.js';

interface FileLinkProps {
  path: string;
  start?: number | null;
  end?: number | null;
  /** The folder that the path is shown from. */
  within?: string;
}

/** Opens the whole file in the pane, at these lines. */
export function FileLink({ path, start, end, within }: FileLinkProps) {
  // The link keeps the rest of the address, so it follows that.
  useRoute();
  const lines = lineRange(start, end);
  return (
    <Link className="file-link grow" title="Open the whole file" to={amended({ file: path, lines: lines.slice(1) })}>
      <FilePath path={within ? relativePath(path, within) : path} lines={lines} />
    </Link>
  );
}
