import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/feedback.css';
import './code/code.css';
import { webSocketTransport } from '@epiphany/app-server-protocol';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.js';
import { formatRoute, parseRoute } from './app/route.js';
import { restoreTheme } from './app/theme-switch.js';
import { keepConnected } from './data/connection.js';
import { keepFocus } from './ui/keep-focus.js';

// A cookie has taken the token's place, so it need not stay in the address bar, to be copied or seen.
const route = parseRoute(location.href);
history.replaceState(null, '', route ? formatRoute(route) : '/');

restoreTheme();
keepFocus();
const root = createRoot(document.getElementById('root') ?? document.body);
root.render(<App connection={{ live: false, failures: 0 }} />);
keepConnected(
  () => webSocketTransport(new WebSocket(`ws://${location.host}/`)),
  (connection) => root.render(<App connection={connection} />),
);
