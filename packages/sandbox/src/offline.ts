/**
 * For commands without the network. Left to themselves, package managers ask their registry about what they have in
 * their cache, or try again for a minute before they fail.
 */
export const OFFLINE = {
  UV_OFFLINE: '1',
  CARGO_NET_OFFLINE: 'true',
  npm_config_prefer_offline: 'true',
  npm_config_fetch_retries: '0',
  pnpm_config_prefer_offline: 'true',
  pnpm_config_fetch_retries: '0',
  // With none, pip would not say that it failed to connect.
  PIP_RETRIES: '1',
};
