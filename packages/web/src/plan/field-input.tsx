import type { ChangeEvent } from 'react';
import { submitOnEnter } from '../ui/keys.js';
import type { Field } from './forms.js';

interface FieldInputProps {
  field: Field;
  value: string;
  onChange: (value: string) => void;
}

export function FieldInput({
  field: { label, options, code, ifBlank, placeholder },
  value,
  onChange,
}: FieldInputProps) {
  const shared = {
    className: `input ${code ? 'code' : ''}`,
    'aria-label': label,
    value,
    onChange: (event: ChangeEvent<HTMLTextAreaElement | HTMLSelectElement>) => onChange(event.target.value),
  };
  return (
    <label className="field">
      <span className="soft">{label}</span>
      {options ? (
        <select {...shared}>
          {Object.entries(options).map(([option, { label: text }]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <textarea
          {...shared}
          placeholder={placeholder}
          aria-required={Boolean(ifBlank)}
          rows={1}
          spellCheck={!code}
          onKeyDown={submitOnEnter}
        />
      )}
    </label>
  );
}
