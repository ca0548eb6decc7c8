import { clipBytes } from '../bytes.js';
import { type Fragment, oneLine, tagged } from '../fragment.js';

const MAX_SKILLS = 100;
const MAX_DESCRIPTION_BYTES = 1024;

export function skillsFragment(skills: readonly { name: string; description: string; path: string }[]): Fragment {
  const lines = skills
    .slice(0, MAX_SKILLS)
    .map(({ name, description, path }) =>
      oneLine(`- ${clipBytes(name, 100)}: ${clipBytes(description.trim(), MAX_DESCRIPTION_BYTES)} (${path})`),
    );
  if (skills.length > MAX_SKILLS) lines.push(`(${skills.length - MAX_SKILLS} more)`);
  const opening =
    "A skill is a file of instructions for one kind of task. When the user names one, or the task fits its description, read its file first and follow it. Paths in it are relative to the file's folder.";
  return tagged('skills_instructions', 'developer', [opening, ...lines].join('\n'));
}
