import { expect, test } from 'vitest';
import { isEnvFile, isSecretFile } from '../src/index.js';

const ENV =
  '.env .ENV apps/web/.env.local .env.production .env-prod .env.bak prod.env env.local .envrc .dev.vars'.split(' ');
const OTHERS = `id_rsa deploy/id_ed25519_ci example.com.key tls.pem a.p12 .npmrc .netrc secrets.yaml credentials.json
  service-account-1.json prod.tfvars terraform.tfstate`.split(/\s+/);
const HARMLESS = `.env.example .env.local.sample .env.template example.env .env.d.ts env.ts .environment id_rsa.pub
  src/secrets.ts credentials.py secrets.example.yaml keys.md monkey .env/bin/activate`.split(/\s+/);

test('files that hold secrets are told from templates, and from code about secrets', () => {
  const all = [...ENV, ...OTHERS, ...HARMLESS];
  expect(all.filter(isSecretFile)).toEqual([...ENV, ...OTHERS]);
  expect(all.filter(isEnvFile)).toEqual(ENV);
});
