import { basename, dirname, join } from 'node:path';
import { readSmall } from '@epiphany/workspace';
import { parse } from 'dotenv';
import { privateKeysIn } from './private-keys.js';
import { looksRandom, namesAmong, type Secret, secretsAmong } from './variables.js';

const MAX_FILE_BYTES = 1024 * 1024;
const TEMPLATES = ['.env.example', '.env.sample', '.env.template', '.env.dist'];
/** What stands in for a value: a reference, a prompt to fill it in, or the start of a block. */
const NO_VALUE = /^["']?(\$[({]|\{\{|\$[A-Z_]+$|<.*>$|-----[A-Z ]+-----$|[[{|>]-?$)/;
const PROMPT = /^(your[-_ ][a-z_ -]+|[a-z_ -]+[-_ ]here|([a-z]+[-_])*x{3,})$/i;
/** `name = value` or `name: value`, as INI, TOML, YAML, JSON and HCL write it. */
const SETTING =
  /(?<![\w.-])([\w.-]+)["']?[ \t]*(?:=|:(?=[ \t"]))[ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"'{[]\S*))/g;
/** In JSON and YAML such a value is mostly a label, or the name of a secret that is kept elsewhere. */
const WORDS = /^[A-Z]?[a-z]+([ _./-][a-z]+)*[.?!]?$/;
/** Files whose secrets are told by their place. */
const BY_PLACE: [file: RegExp, secret: RegExp][] = [
  [/netrc$/, /\bpassword\s+(\S+)/g],
  [/pgpass$/, /^(?:[^:\n]*:){4}(.+)/gm],
  [/htpasswd$/, /^[^:\n]*:(.+)/gm],
  [/\.key$|token$/, /^\s*(\S{16,})\s*$/g],
];

/** What the user cannot read, no command of theirs can print. */
const readBytes = (path: string): Buffer => readSmall(path, MAX_FILE_BYTES) ?? Buffer.alloc(0);

function secretsOf(path: string, find: (text: string) => Secret[]): Secret[] {
  const bytes = readBytes(path);
  // Windows PowerShell writes UTF-16, which `cat` prints with a NUL between the letters.
  const isWide = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = new TextDecoder(isWide ? 'utf-16le' : 'utf-8').decode(bytes);
  const found = [...find(text), ...privateKeysIn(text)].filter(
    ({ value }) => !NO_VALUE.test(value) && !PROMPT.test(value),
  );
  return isWide ? found.flatMap((one) => [one, { ...one, value: one.value.split('').join('\0') }]) : found;
}

/** The secrets that a `.env` file or a shell profile sets, or did set in a line that is now a comment. */
export const secretsInEnvFile = (path: string): Secret[] =>
  secretsOf(path, (text) => {
    if (text === '') return [];
    // Line by line too: of a name that is set twice the parser keeps one value, and it ends a value at any `#`.
    const lines = text.split(/[\r\n]+/).map((line) =>
      line
        .replace(/^[\s#]+/, '')
        .replace(/^(?:set|setenv|declare|typeset|readonly)(?: +-\w+)* +(\w+)[ =]/, '$1=')
        .replace(/^([\w. -]+=\s*)([^\s"'`]+#\S*)/, "$1'$2'"),
    );
    const names = [...namesAmong(parse(text)), ...path.split('/')];
    // Words that a template gives everyone are often the code's own default too.
    const published = TEMPLATES.flatMap((name) => Object.values(parse(readBytes(join(dirname(path), name)))));
    return [text, ...lines]
      .flatMap((part) => secretsAmong(parse(part), names))
      .filter(({ value }) => !(published.includes(value) && /^[a-z_. -]+$/i.test(value)));
  });

/** The secrets in a key file, or in a tool's settings such as `.npmrc` or git's config. */
export const secretsInSettings = (path: string): Secret[] =>
  secretsOf(path, (text) => {
    const settings = [...text.matchAll(SETTING)]
      .map(([, name = '', ...values]) => ({ name, value: values.find(Boolean) ?? '' }))
      // In such files a plain `key` is mostly the name of an entry.
      .filter(({ name, value }) => !/^keys?$/i.test(name) || looksRandom(value));
    const names = [
      ...settings.flatMap(({ name, value }) => namesAmong({ [name.toUpperCase()]: value })),
      ...path.split('/'),
    ];
    const placed = BY_PLACE.filter(([file]) => file.test(path))
      .flatMap(([, secret]) => [...text.matchAll(secret)])
      .map(([, value = '']) => ({ name: basename(path), value: value.trim() }));
    const urls = (text.match(/:\/\/[^\s"']{1,4096}/g) ?? []).map((rest) => ({ name: 'URL', value: `https${rest}` }));
    const isData = /\.(json|ya?ml)$/.test(path);
    const named = [...settings, ...urls]
      .flatMap(({ name, value }) => secretsAmong({ [name]: value }, names))
      .map((secret) => (isData && WORDS.test(secret.value) ? { ...secret, isAlsoAName: true } : secret));
    return [...named, ...placed];
  });
