import { Maximize2, Minimize2, X } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, useEffect, useRef } from 'react';
import { amended, navigate } from '../app/navigation.js';
import { useDraft } from '../data/drafts.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { useEscape } from '../ui/keys.js';
import { Loaded } from '../ui/loading.js';
import { FilePath } from './file-path.js';
import { FolderFiles } from './folder-files.js';
import { WholeFile } from './whole-file.js';

/** In per cent of the window. */
const WIDTH = { least: 30, usual: 60, most: 98, step: 5 };

function Grip({ width, onResize }: { width: number; onResize: (width: number) => void }) {
  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    if (currentTarget.hasPointerCapture(pointerId)) onResize(100 - (100 * clientX) / innerWidth);
  };
  const step = ({ key }: KeyboardEvent): void => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') onResize(width + (key === 'ArrowLeft' ? WIDTH.step : -WIDTH.step));
  };
  return (
    <div
      className="grip"
      role="separator"
      tabIndex={0}
      aria-label="Width of the pane"
      aria-orientation="vertical"
      aria-valuenow={width}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={step}
    />
  );
}

/** A whole file, or a folder's files, over any view. `lines` is `12` or `12-20`. */
export function FilePane({ path, lines = '' }: { path: string; lines?: string }) {
  const file = useRequest('workspace/epiphany/file', { path }, { everyMs: 3000 });
  const [chosen, choose] = useDraft('file pane width');
  const width = Number(chosen) || WIDTH.usual;
  const resize = (wanted: number): void =>
    choose(String(Math.round(Math.min(Math.max(wanted, WIDTH.least), WIDTH.most))));
  const [start = 0, end = start] = lines.split('-').map((line) => Number(line) || 0);
  const close = (): void => navigate(amended({ file: undefined, lines: undefined }));
  useEscape(close, { onTop: true });

  const pane = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    pane.current?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  const isLoaded = file.data !== undefined;
  useEffect(() => {
    // The arrow keys then scroll it.
    if (isLoaded && document.activeElement === pane.current)
      pane.current?.querySelector<HTMLElement>('.whole-file')?.focus();
  }, [isLoaded]);

  const isWide = width === WIDTH.most;
  return (
    <aside ref={pane} className="file-pane side-panel" aria-label="File" tabIndex={-1} style={{ width: `${width}%` }}>
      <Grip width={width} onResize={resize} />
      <header className="row">
        <FilePath path={path} lines={lines && `:${lines}`} />
        <Button
          variant="quiet"
          icon={isWide ? Minimize2 : Maximize2}
          label={isWide ? 'Narrow' : 'Widen'}
          onClick={() => resize(isWide ? WIDTH.usual : WIDTH.most)}
        />
        <Button variant="quiet" icon={X} label="Close the file" onClick={close} />
      </header>
      <Loaded query={file}>
        {(found) =>
          'text' in found ? (
            <WholeFile path={path} text={found.text} start={start} end={end} />
          ) : (
            <div className="scroll">
              <FolderFiles folder={path} files={found.files} pageSize={200} />
            </div>
          )
        }
      </Loaded>
    </aside>
  );
}
