import { readFileSync } from 'node:fs';
import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { storeFile } from '@epiphany/rollout';

interface Stored {
  redirectUrl: string;
  client?: StoredOAuthClientInformation;
  discovery?: OAuthDiscoveryState;
  tokens?: StoredOAuthTokens;
}

/** A sign-in that is under way. */
interface Attempt {
  redirectUrl: string;
  state: string;
  visit(url: URL): void;
}

function read(file: string): Stored | undefined {
  try {
    // Only this file writes it, and the SDK checks what it uses.
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    // A damaged sign-in is as good as none: the next one replaces it.
    return undefined;
  }
}

/** What the SDK's OAuth needs to keep for one server. The file changes only when there are new tokens. */
export class McpCredentials implements OAuthClientProvider {
  /** The SDK's warnings would break into the chat, or into JSON on a terminal. */
  readonly sdkLogger = {};
  #verifier = '';

  private constructor(
    private readonly file: string,
    private stored: Stored,
    private readonly attempt?: Attempt,
  ) {}

  /** Undefined unless the user has signed in: until then, no host but the configured one is contacted. */
  static stored(file: string): McpCredentials | undefined {
    const stored = read(file);
    return stored?.tokens && new McpCredentials(file, stored);
  }

  static fresh(file: string, attempt: Attempt): McpCredentials {
    return new McpCredentials(file, { redirectUrl: attempt.redirectUrl }, attempt);
  }

  get redirectUrl(): string {
    return this.stored.redirectUrl;
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'Epiphany',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  state(): string {
    return this.attempt?.state ?? '';
  }

  clientInformation(): StoredOAuthClientInformation | undefined {
    return this.stored.client;
  }

  saveClientInformation(client: StoredOAuthClientInformation): void {
    this.stored.client = client;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.stored.discovery;
  }

  saveDiscoveryState(discovery: OAuthDiscoveryState): void {
    this.stored.discovery = discovery;
  }

  tokens(): StoredOAuthTokens | undefined {
    // Another process may have renewed them, or signed in again.
    if (!this.attempt) this.stored = read(this.file) ?? { redirectUrl: this.redirectUrl };
    return this.stored.tokens;
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    this.stored.tokens = tokens;
    storeFile(this.file, JSON.stringify(this.stored), { durable: true });
  }

  redirectToAuthorization(url: URL): void {
    this.attempt?.visit(url);
  }

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier;
  }

  codeVerifier(): string {
    return this.#verifier;
  }
}
