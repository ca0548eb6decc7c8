import { Paged } from '../ui/paged.js';
import { FileLink } from './file-link.js';

export function FolderFiles({ folder, files, pageSize }: { folder: string; files: string[]; pageSize: number }) {
  const depth = (path: string): number => path.split('/').length;
  return (
    <Paged items={files.toSorted((a, b) => depth(a) - depth(b))} pageSize={pageSize} className="folder-files">
      {(path) => (
        <li key={path} className="row">
          <FileLink path={path} within={folder.replace(/\/$/, '')} />
        </li>
      )}
    </Paged>
  );
}
