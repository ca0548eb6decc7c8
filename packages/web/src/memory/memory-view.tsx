import './memory.css';
import { Notes } from './notes.js';
import { ProjectRules } from './project-rules.js';
import { Recall } from './recall.js';

/** What the project remembers, whichever thread is open. */
export function MemoryView({ recall }: { recall?: string }) {
  return (
    <div className="memory-view">
      <div className="scroll">
        <div className="plan stack">
          <ProjectRules />
          <Notes />
        </div>
      </div>
      <Recall query={recall} />
    </div>
  );
}
