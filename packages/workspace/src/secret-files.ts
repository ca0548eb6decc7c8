/** A file that is committed to show which settings there are, such as `.env.example`. */
const TEMPLATE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults|schema)([._-]|$)/;
/** Code and prose about secrets, such as `.env.d.ts` or `id_rsa.md`. */
const SOURCE = /\.([cm]?[jt]sx?|py|rb|go|rs|php|md|rst|html)$/;
const VARIABLES =
  /^\.(env|envrc|flaskenv|dev\.vars|secrets?)([._~-]|$)|^env\.(local|dev|prod|development|production|staging)$|\.env(\.(local|bak|old|orig|backup)|~)?$/;
const KEYS = /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx)(\.(bak|old))?$|^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/;
const STORES = [
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|my\.cnf|vault-token)$/,
  /^\.?(secrets?|credentials)(\.[\w-]+)?\.(json|ya?ml|toml|ini|properties)$|^(credentials|kubeconfig)$/,
  /^(client_secret|service[-_]?account).*\.json$/,
  /\.(tfvars(\.json)?|tfstate(\.backup)?)$/,
];

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();
const isShareable = (name: string): boolean => TEMPLATE.test(name) || SOURCE.test(name);

/** Whether a path's name is that of `.env` or its kin: lines of `NAME=value`, some of them secret. */
export const isEnvFile = (path: string): boolean => VARIABLES.test(nameOf(path)) && !isShareable(nameOf(path));

/** Whether a path's name is that of a file which is there to hold secrets. Such a file is never indexed or quoted. */
export function isSecretFile(path: string): boolean {
  const name = nameOf(path);
  // Keys are named after hosts, such as example.com.
  return (
    (KEYS.test(name) && !SOURCE.test(name)) ||
    ((VARIABLES.test(name) || STORES.some((store) => store.test(name))) && !isShareable(name))
  );
}
