import { existsSync } from 'node:fs';

/** A value that must not be shown, and the name by which the model hears of it. */
export interface Secret {
  name: string;
  value: string;
  /** It is also the name of the user, database or project, as a password for development often is. */
  isAlsoAName?: boolean;
}

/** A word that means a secret wherever it stands in a name. It may end a longer one, as in PGPASSWORD. */
const SECRET_WORD =
  /(TOKEN|SECRETS?|PASSWORDS?|PASSWD|PASSPHRASE|PASSCODE|CREDENTIALS?)\d*$|^(CREDS|MNEMONIC|AUTHORIZATION)$|(API|ACCESS|SECRET|PRIVATE|AUTH|MASTER|LICENSE|APP)KEYS?$/;
/** Words that have other senses count only at the end, or before a number or a stage. */
const SECRET_ENDING =
  /(^|_)(KEYS?|PAT|PW|AUTH|JWT|BEARER|COOKIE|SALT|PEPPER|WEBHOOK|PSW|PSK|(SSH|STORE|KEY)?PASS|(DB|PG|SMTP|FTP|MAIL|MONGO|MYSQL|REDIS|ADMIN|ROOT|USER)(PASS|PWD?)|(SEED|RECOVERY)_PHRASE)\d*(_(\d+|B(ASE)?_?64|DATA|VALUE|JSON|PEM|HEX|RAW|PROD(UCTION)?|STAGING|DEV|TEST|LIVE|OLD|NEW))*$|._PWD$/;
const SECRET_PHRASE =
  /(^|_)((API|ACCESS|PRIVATE|SIGNING|ENCRYPTION|MASTER)_KEYS?(_|$)|(API|AUTH)_TOKENS$|AUTH_(CONFIG|HEADER)$)|^(OP_SESSION_|BW_SESSION$|BUNDLE_(?!MIRROR)\w+_(COM|ORG|NET|IO|DEV)$)/;
/** Words that count anywhere in a name, but only if the value looks random. */
const HINT = /(KEYS?|PASS|PWD|TOKENS)(_|$)|(^|_)(PAT|PW|SK|SAS|CRED|AUTH|SEED)(_|$)|^KUBECONFIG_/;
/** These end like a name about a secret, but hold one. */
const SECRET_ALL_THE_SAME = /WEBHOOK_URL$|(VAULT|ROLE)_(\w+_)?SECRET_ID$/;
/** A name that says something about a secret, such as where it lies, and holds none. */
const ABOUT_A_SECRET =
  /_(FILE(NAME)?|PATH|DIR(ECTORY)?|HOME|SOCK(ET)?|HOST|PORT|NAME|USER(NAME)?|ID|ARN|TYPE|MODE|METHOD|HELPER|PROVIDER|STORE|BACKEND|COMMAND|CMD|ENDPOINT|UR[IL]|REGION|PREFIX|ALGORITHM|LENGTH|SIZE|LIMIT|COUNT|BUDGET|ROUNDS|TTL|TIMEOUT|LIFETIME|EXPIR[A-Z]+(_IN|_AT)?|SECONDS|MINUTES|DAYS|MS|ENABLED|REQUIRED|POLICY|VERSION|FIELD|PARAM|HASHER|ISSUER|AUDIENCE|SCOPES?|MANAGER|REGEX|PATTERN|FINGERPRINT)$|(TOKEN|KEY)_HEADER$|(^|_)(MAX|MIN|NUM)_TOKEN$/;
const OTHER_KEY =
  /(^|_)(PUBLIC|PUBLISHABLE|PUB|CACHE|SORT|PARTITION|FOREIGN|PROJECT|OBJECT|ROUTING|HOT|PREFIX|LEADER|META|HOST|SITE|IDEMPOTENCY)_KEYS?$|^GPG_KEYS?$|^SIGNINGKEY$|^GIT_CONFIG_KEY_\d+$/;
const SWITCH = /^(true|false|yes|no|on|off|none|null|auto|always|never|\d)?$/i;

/** Secrets that can be told by their looks, under any name. Where there is a group, it is the secret part. */
const SHAPES = [
  /:\/\/[^\s/:@]*:(?!\d+\?)([^\s/]+)@/g,
  /^[\w.-]+:(\S+)@(?:tcp|unix)\(|\bjdbc:oracle:\w+:\w+\/([^\s@]+)@/g,
  /passw(?:or)?d=(?:"([^"]+)"|'([^']+)'|([^\s;&"']+))/gi,
  /(?:^|\s)--(?:password|token|secret|api-key) +([^\s"'$-]\S*)|\b(?:api-?key|[\w]+-token): *([\w.~+/=-]{8,})/gi,
  /[?&]key=([\w-]{16,})/g,
  /\bhttps?:\/\/([\w-]{20,})@/g,
  /(?:^|[\s;?&.:_-])(?:pwd|secret|(?:access_?|auth_?)?token|api_?key|(?:account|sharedaccess)key|sig)=([^\s;&"']+)/gi,
  /"(?:password|\w*secret|\w*token|private_key|api_?key|auth)"\s*:\s*"([^"]+)"/gi,
  /\b(?:Bearer|authorization: *(?:basic|token)) +([\w.~+/=-]{8,})/gi,
  /\bhooks\.slack\.com\/services\/([\w/]+)|\bdiscord(?:app)?\.com\/api\/webhooks\/([\w/-]+)/g,
  /(?<![\w/.-])(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|pypi-|dop_v1_|shpat_|dckr_pat_|hvs\.|SG\.|ya29\.|AGE-SECRET-KEY-)[\w.-]{16,}/g,
  /(?<![\w/.-])(?:(?:npm|hf|gsk)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{30,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+)/g,
  /-----BEGIN [A-Z ]*PRIVATE KEY[^]*/g,
];

const isPath = (value: string): boolean =>
  /^(~|\.\.?)\/|^\/[\w ./-]*\.\w+$/.test(value) || (value.startsWith('/') && existsSync(value));

/** Whether a value has a long run that mixes letters and digits, as a generated one does. */
export const looksRandom = (value: string): boolean =>
  !/\s|:\/\//.test(value) && (value.match(/[A-Za-z\d]{10,}/g) ?? []).some((run) => /\d[A-Za-z]/.test(run));

function isNamedLikeASecret(name: string, value: string): boolean {
  const upper = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[\W_]+/g, '_')
    .toUpperCase();
  if (SECRET_ALL_THE_SAME.test(upper)) return true;
  if (ABOUT_A_SECRET.test(upper) || OTHER_KEY.test(upper)) return false;
  return (
    upper.split('_').some((word) => SECRET_WORD.test(word)) ||
    SECRET_ENDING.test(upper) ||
    SECRET_PHRASE.test(upper) ||
    (HINT.test(upper) && looksRandom(value))
  );
}

/** The secrets in a variable, header or key: its whole value if its name says so, and any part that looks like one. */
export function secretsIn(name: string, value: string): Secret[] {
  const whole = isNamedLikeASecret(name, value) && !SWITCH.test(value.trim()) && !isPath(value) ? [value.trim()] : [];
  const parts = SHAPES.flatMap((shape) => [...value.matchAll(shape)].map((match) => match.findLast(Boolean) ?? ''));
  return [...whole, ...parts.filter((part) => !isPath(part))].map((secret) => ({ name, value: secret }));
}

type Variables = Readonly<Record<string, string | undefined>>;

/** The users, databases and folders that these variables name. */
export const namesAmong = (variables: Variables): string[] =>
  Object.entries(variables).flatMap(([name, value = '']) =>
    /(^|_|PG)(USER(NAME)?|DB|DATABASE|NAME|PWD)$/.test(name) && secretsIn(name, value).length === 0
      ? value.split('/')
      : (/:\/\/([^\s/:@]+):[^\s/]+@/.exec(value)?.[1] ?? []),
  );

export const secretsAmong = (variables: Variables, names = namesAmong(variables)): Secret[] =>
  Object.entries(variables)
    .flatMap(([name, value = '']) => secretsIn(name, value))
    .map((secret) => ({ ...secret, isAlsoAName: secret.value.length < 20 && names.includes(secret.value) }));
