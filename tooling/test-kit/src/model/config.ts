import type { ScriptedModel } from './server.js';

/** A `config.toml` that chooses this model. `config` is more TOML, put after the top-level keys. */
export function configFor(
  { baseUrl }: ScriptedModel,
  { config = '', sandbox = 'danger-full-access', wire = 'responses' } = {},
): string {
  return `model = "scripted"
model_provider = "scripted"
sandbox_mode = "${sandbox}"
${config}
[model_providers.scripted]
name = "scripted"
base_url = "${baseUrl}"
wire_api = "${wire}"
`;
}
