import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commandEnvironment, Masks, secretsAmong, secretsInEnvFile, secretsInSettings } from '../src/index.js';

const named = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));
const madeUp = (prefix, length = 36) => prefix + 'Ab1'.repeat(12).slice(0, length);

const SECRET = {
  ...named(
    `GITHUB_TOKEN AWS_SESSION_TOKEN STRIPE_SECRET_KEY PGPASSWORD MYSQL_PWD SSHPASS DB_PASS npm_config__authToken
    TF_TOKEN_app_terraform_io SECRET_KEY_BASE SENDGRID_KEY AZURE_DEVOPS_EXT_PAT GPG_PASSPHRASE REDISCLI_AUTH clientSecret
    OPENAI_API_KEY_2 OP_SESSION_me SLACK_WEBHOOK_URL TF_VAR_db_password DOCKER_AUTH_CONFIG SIGNING_KEY_B64 APIKEY
    VAULT_SECRET_ID ADMINPASS ROOTPW DB_PSW WIFI_PSK SEED_PHRASE BUNDLE_GEMS__EXAMPLE__COM`,
    'made-up-value',
  ),
  ...named('DEPLOYKEY OPENAI_KEY_PERSONAL DB_PASS_RO GITHUB_PAT_WORK GH_TOKENS STRIPE_SK', madeUp('')),
  DSN: 'app:made-up@tcp(db:3306)/app',
  ORACLE: 'jdbc:oracle:thin:app/made-up@db',
  MAVEN_OPTS: '-Dhttp.proxyPassword=made-up',
  ARGS: '-v --password made-up',
  HEADERS: 'x-api-key: made-up-value',
  CONNECTION: 'Server=a;Password="made up"',
  DATABASE_URL: 'postgres://app:made-up@db/app',
  REDIS: 'redis://:made-up@cache',
  JDBC: 'jdbc:postgresql://db/app?user=a&password=made-up',
  STORAGE: 'AccountName=a;AccountKey=bWFkZS11cA==',
  SENTRY_DSN: `https://${madeUp('')}@sentry.invalid/1`,
  OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer made-up-value',
  DEPLOY: madeUp('ghp_'),
  TLS: '-----BEGIN PRIVATE KEY-----\nbWFkZS11cA\n-----END PRIVATE KEY-----',
};
const HARMLESS = {
  ...named(
    `SSH_AUTH_SOCK XAUTHORITY GIT_AUTHOR_NAME GIT_ASKPASS PWD OLDPWD KEYBOARD_LAYOUT MONKEY BYPASS COMPASS KEYTIMEOUT
    PASSWORD_STORE_DIR VAULT_TOKEN_FILE TIKTOKEN_CACHE_DIR MAX_TOKENS TOKEN_LIMIT TOKENIZERS_PARALLELISM GPG_KEY CACHE_KEY
    STRIPE_PUBLISHABLE_KEY GIT_CONFIG_KEY_0 XDG_SESSION_ID AUTH_PROVIDER OAUTH_TOKEN_URL PYTHON_KEYRING_BACKEND
    TOKEN_HEADER TOKEN_ISSUER PASSWORD_HASHER SECRET_FIELD LLVM_PASS_PLUGINS RANDOM_SEED LLM_MAX_TOKEN`,
    'plain-value',
  ),
  GOOGLE_APPLICATION_CREDENTIALS: '/keys/service.json',
  CALLBACK: 'http://localhost:3000?as=a@b.c',
  USE_API_KEY: 'true',
  DATABASE: 'postgres://app@db:5432/app',
  REMOTE: 'ssh://git@host:22/a.git',
  PATH: '/opt/sk-learn-experiments-2024/bin:/bin',
};

describe("a command's environment", () => {
  const all = { ...SECRET, ...HARMLESS };

  test('in the sandbox lacks what is named or shaped like a secret, and keeps the look-alikes', () => {
    expect(commandEnvironment(all, {}, true)).toEqual({ env: HARMLESS, withheld: Object.keys(SECRET).sort() });
  });

  test('outside it lacks only what no command gets', () => {
    const parent = { ...all, MODEL: 'a', EPIPHANY_TOKEN: 'b' };
    expect(commandEnvironment(parent, { hiddenEnv: ['MODEL'] }, false)).toEqual({ env: all, withheld: [] });
  });

  test.each([
    [{ inherit: 'core' }, { HOME: 'h' }],
    [{ inherit: 'none', set: { MY_TOKEN: 'given' } }, { MY_TOKEN: 'given' }],
    [{ exclude: ['aws_*', 'MON?EY'] }, { HOME: 'h' }],
    [{ includeOnly: ['AWS*', '*TOKEN'], set: { A: 'b' } }, { AWS_REGION: 'r' }],
    [{ ignoreDefaultExcludes: false }, { HOME: 'h', AWS_REGION: 'r' }],
    [
      { ignoreDefaultExcludes: true, exclude: ['*O*E*Y', 'AWS*'] },
      { HOME: 'h', MY_TOKEN: 't' },
    ],
    [
      { allow: ['my_*', 'MODEL'], includeOnly: ['M*'] },
      { MY_TOKEN: 't', MONKEY: 'm' },
    ],
  ])('follows the policy %j', (environment, env) => {
    const parent = { HOME: 'h', AWS_REGION: 'r', MY_TOKEN: 't', MONKEY: 'm', MODEL: 'key' };
    expect(commandEnvironment(parent, { environment, hiddenEnv: ['MODEL'] }, true).env).toEqual(env);
  });
});

describe('masks', () => {
  const masksOf = (variables) => new Masks().add(secretsAmong(variables));

  test('hide a value however it is spelled, or cut by an excerpt', () => {
    const pem = `-----BEGIN PRIVATE KEY-----\n${madeUp('one')}\n${madeUp('two')}\n-----END PRIVATE KEY-----`;
    const masks = masksOf({ A_TOKEN: 'made/"up"-value', URL: 'db://a:p%40ss-word@h', PEM: pem });
    expect(masks.mask('made/"up"-value made/\\"up\\"-value made%2F%22up%22-value')).toBe(
      '[masked:A_TOKEN] [masked:A_TOKEN] [masked:A_TOKEN]',
    );
    expect(masks.mask('db://a:p%40ss-word@h p@ss-word')).toBe('db://a:[masked:URL]@h [masked:URL]');
    expect(masks.mask(`2:${madeUp('one')}\r\n`)).toBe('2:[masked:PEM]\r\n');
    expect(masks.mask('x made/"up"-… and …up"-value')).toBe('x [masked:A_TOKEN]… and …[masked:A_TOKEN]');
  });

  test('hide the start of a long value, where a tool has cut off the rest', () => {
    const masks = masksOf({ A_TOKEN: madeUp('sk-service-'), B_SECRET: 'development-only-secret' });
    const cut = madeUp('sk-service-', 12);
    expect(masks.mask(`${cut}\n${cut}... sk-service-\ndevelopment-only.`)).toBe(
      '[masked:A_TOKEN]\n[masked:A_TOKEN]... sk-service-\ndevelopment-only.',
    );
  });

  test('hide a private key that no file gave, but not code about keys', () => {
    const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
    for (const text of [pem, JSON.stringify({ pem }), pem.replace(/^/gm, 'a/b:1:'), pem.replaceAll('\n', '\r\n')]) {
      const passed = [];
      new Masks().stream((bytes) => passed.push(bytes)).push(Buffer.from(text));
      expect(new Masks().mask(text) + passed.join('')).not.toMatch(/[\w+/]{16}/);
    }
    const code = "a = '-----BEGIN PRIVATE KEY-----'\nb = someVeryLongIdentifierName\nc = '-----END PRIVATE KEY-----'";
    expect(new Masks().mask(code)).toBe(code);
  });

  test('hide an ordinary word only where it is the secret', () => {
    expect(masksOf({ PGPASSWORD: 'postgres' }).mask('PGPASSWORD=postgres postgres://a:postgres@h')).toBe(
      'PGPASSWORD=[masked:PGPASSWORD] postgres://a:[masked:PGPASSWORD]@h',
    );
  });

  test("leave a name alone that is also a database's password", () => {
    const masks = masksOf({ DB_USER: 'my_shop', DB_PASSWORD: 'my_shop', URL: 'db://my-shop:my-shop@h' });
    expect(masks.mask('import my_shop, my-shop; DB_PASSWORD=my_shop')).toBe(
      'import my_shop, my-shop; DB_PASSWORD=[masked:DB_PASSWORD]',
    );
  });

  test('give the same bytes wherever the chunks end', () => {
    const masks = masksOf({ A_TOKEN: 'sécret-1', B_TOKEN: 'sécret-1-longer', C_TOKEN: 'sésécret' });
    const pieces = fc.array(fc.constantFrom('sécret-1', '-longer', 'sé', 'cret', '-', '\n', 's'));
    fc.assert(
      fc.property(pieces, fc.integer({ min: 1, max: 12 }), (parts, size) => {
        const [bytes, passed] = [Buffer.from(parts.join('')), []];
        const stream = masks.stream((chunk) => passed.push(chunk));
        for (let at = 0; at < bytes.length; at += size) stream.push(bytes.subarray(at, at + size));
        stream.flush();
        expect(Buffer.concat(passed).toString()).toBe(masks.mask(parts.join('')));
        expect(masks.mask(parts.join(''))).not.toMatch(/sécret-1|sésécret/);
      }),
      { seed: 13 },
    );
  });
});

test('a .env file gives the same secrets however it was saved', () => {
  const text = `A_TOKEN=first-one\nexport A_TOKEN = "second one" # note\n# OLD_KEY='was-used'\nB_PASSWORD=with#hash
PORT=3000\nC_TOKEN=\${A_TOKEN}\nD_TOKEN=$(gh auth token)\nE_KEY="two\nlines"\n`;
  for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
    const values = secretsInEnvFile(join(makeFolder({ '.env': saved }), '.env')).map(({ value }) => value);
    expect(values).toEqual(expect.arrayContaining(['first-one', 'second one', 'was-used', 'with#hash', 'two\nlines']));
    expect(values.join()).not.toMatch(/3000|\$/);
  }
});

describe('the secrets of a file', () => {
  const VALUE = 'zq7-made-up-4k9x-value';
  const masksOf = (read, name, text, more) => new Masks().add(read(join(makeFolder({ [name]: text, ...more }), name)));

  test.each([
    ['.npmrc', 'registry=https://r.invalid/\n//r.invalid/:_authToken=@\nalways-auth=true'],
    ['.npmrc', '//localhost:4873/:_auth=@'],
    ['.pypirc', '[pypi]\r\nusername = __token__\r\npassword = @\r\n'],
    ['.netrc', 'machine h.invalid login me password @'],
    ['.pgpass', 'db:5432:app:me:@\n'],
    ['master.key', '@\n'],
    ['a.tfvars', 'region = "eu-west-1"\ndb_password = "@" # note'],
    ['credentials.json', '{"web":{"client_id":"my-client","client_secret":"@","token_uri":"https://h.invalid/t"}}'],
    ['secrets.yaml', 'key: some-entry\nsecret:\n  api_key: @\n  password: {{ .Values.password }}'],
    ['config', '[user]\nsigningkey = 4BB6D45482678BE3\n[remote "a"]\nurl = https://me:@@h.invalid/a.git'],
    ['config', '[url "https://@@h.invalid/"]\ninsteadOf = https://h.invalid/'],
  ])('%s are masked, and nothing else of it', (name, form) => {
    const text = form.replace('@', VALUE);
    const masked = masksOf(secretsInSettings, name, text).mask(text);
    expect(masked.replace(/\[masked:.*?\]/, '@')).toBe(form);
  });

  test.each([
    `set -gx A_TOKEN ${VALUE}`,
    `declare -x A_TOKEN="${VALUE}"`,
    Buffer.from(`\ufeffA_TOKEN=${VALUE}`, 'utf16le'),
  ])('are found in other shells and encodings: %#', (text) => {
    const masked = masksOf(secretsInEnvFile, '.env', text).mask(`${text.toString()} ${VALUE}`);
    expect(masked.replaceAll('\0', '')).not.toContain('zq7');
  });

  test('do not garble code when they are only the name of one', () => {
    const masks = masksOf(secretsInSettings, 'secret.yaml', 'secretKey: db-password');
    expect(masks.mask('read("db-password")')).toBe('read("db-password")');
  });

  test('do not include prompts, or the words of its template', () => {
    const template = `A_SECRET=keyboard cat\nB_TOKEN=${VALUE}\n`;
    const masks = masksOf(secretsInEnvFile, '.env', `${template}API_KEY=your_api_key`, { '.env.example': template });
    expect(masks.mask(`keyboard cat, your_api_key, ${VALUE}`)).toBe('keyboard cat, your_api_key, [masked:B_TOKEN]');
  });
});
