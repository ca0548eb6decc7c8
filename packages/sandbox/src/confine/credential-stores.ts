import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

const words = (text: string): string[] => text.trim().split(/\s+/);

const IN_HOME = [
  // Keys and passwords
  ...words('.ssh .gnupg .password-store .netrc _netrc .authinfo .authinfo.gpg .git-credentials .git-credential-cache'),
  ...words('.pki .op .vault-token .Xauthority'),
  // Clouds
  ...words('.aws .azure .kube .oci .boto .s3cfg .gsutil .aliyun .databrickscfg .fly .wrangler .netlify .railway'),
  ...words('.docker/config.json .dockercfg .terraformrc .terraform.d/credentials.tfrc.json .pulumi/credentials.json'),
  ...words('.sentryclirc .modal.toml .snowflake .snowsql .dbt/profiles.yml .kaggle .mc .rclone.conf'),
  // Databases
  ...words('.pgpass .pg_service.conf .my.cnf .mylogin.cnf'),
  // Package registries
  ...words('.npmrc .yarnrc.yml .bunfig.toml .pypirc .gem/credentials .cargo/credentials .cargo/credentials.toml'),
  ...words('.m2/settings.xml .gradle/gradle.properties'),
  ...words('.m2/settings-security.xml .composer/auth.json .ivy2/.credentials .sbt/.credentials .huggingface/token'),
  // What was typed often holds a password.
  ...words('.bash_history .zsh_history .zhistory .python_history .node_repl_history .psql_history .mysql_history'),
  // Other agents
  ...words('.codex .claude .claude.json .claude.json.backup .gemini .qwen .copilot .continue .codeium .aider.conf.yml'),
  ...words('.cursor/mcp.json .pi/agent/auth.json .factory/auth.json .epiphany'),
  // Browsers and mail
  ...words('.mozilla .thunderbird snap/firefox snap/chromium'),
  ...words('Library/Keychains Library/Cookies Library/Safari'),
  ...[
    'Google/Chrome',
    'Firefox',
    'BraveSoftware',
    'Microsoft Edge',
    'Claude',
    'com.vercel.cli',
    'pypoetry/auth.toml',
  ].map((name) => `Library/Application Support/${name}`),
];

const IN_CONFIG = [
  ...words('gh/hosts.yml hub glab-cli git/credentials gcloud doctl hcloud rclone op sops/age age stripe netlify'),
  ...words('.wrangler configstore containers/auth.json helm/registry helm/repositories.yaml pypoetry/auth.toml'),
  ...words('composer/auth.json pnpm/auth.ini github-copilot Claude anthropic cursor/auth.json goose/secrets.yaml'),
  ...words('google-chrome chromium BraveSoftware microsoft-edge mozilla 1Password Bitwarden'),
];
const IN_DATA = words(`keyrings kwalletd python_keyring opencode/auth.json amp/secrets.json uv/credentials
  gem/credentials com.vercel.cli fish/fish_history atuin`);
const IN_CACHE = words('huggingface/token huggingface/stored_tokens');

/** Variables that move a store, each with the store's place below its value. */
const MOVED: Record<string, string[]> = {
  AWS_SHARED_CREDENTIALS_FILE: [''],
  AZURE_CONFIG_DIR: [''],
  CARGO_HOME: ['credentials', 'credentials.toml'],
  CLAUDE_CONFIG_DIR: [''],
  CLOUDSDK_CONFIG: [''],
  CODEX_HOME: [''],
  DOCKER_CONFIG: ['config.json'],
  EPIPHANY_HOME: [''],
  GH_CONFIG_DIR: ['hosts.yml'],
  GNUPGHOME: [''],
  GOOGLE_APPLICATION_CREDENTIALS: [''],
  HF_HOME: ['token', 'stored_tokens'],
  KUBECONFIG: [''],
  NETRC: [''],
  PASSWORD_STORE_DIR: [''],
  PGPASSFILE: [''],
  XDG_CACHE_HOME: IN_CACHE,
  XDG_CONFIG_HOME: IN_CONFIG,
  XDG_DATA_HOME: IN_DATA,
  XDG_RUNTIME_DIR: ['containers/auth.json'],
};

/** Where tools usually keep the user's credentials, and the folders in them that hold none. Most do not exist. */
export function credentialStores(env: NodeJS.ProcessEnv): { stores: string[]; harmless: string[] } {
  const home = env.HOME || homedir();
  const below = (folder: string | undefined, names: string[]): string[] =>
    folder && isAbsolute(folder) ? names.map((name) => (name ? `${folder}/${name}` : folder)) : [];
  const agents = [join(home, '.codex'), join(home, '.claude'), join(home, '.epiphany')];
  return {
    stores: [
      ...below(home, IN_HOME),
      ...below(join(home, '.config'), IN_CONFIG),
      ...below(join(home, '.local/share'), IN_DATA),
      ...below(join(home, '.cache'), IN_CACHE),
      ...Object.entries(MOVED).flatMap(
        ([name, places]) => env[name]?.split(':').flatMap((at) => below(at, places)) ?? [],
      ),
    ],
    harmless: [...agents, env.CODEX_HOME, env.CLAUDE_CONFIG_DIR, env.EPIPHANY_HOME].flatMap((at) =>
      below(at, ['skills']),
    ),
  };
}
