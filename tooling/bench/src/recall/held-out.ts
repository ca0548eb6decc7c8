// Model-written, with no sight of the other facts or of the ranking. Do not tune on them.
import type { Fact } from './facts.js';

/** In turn, what a tool printed and what an answer said. */
const PAIRS: [fact: string, question: string][] = [
  ['Error: listen EADDRINUSE: address already in use :::4817', "which port was taken when the server wouldn't start"],
  [
    'The flaky upload test came from two workers sharing /tmp/uploads; giving each its own folder cured it.',
    'why did the file upload spec fail intermittently',
  ],
  ['npm ERR! peer react@"^17.0.0" from legacy-datepicker@2.4.1', 'which package conflicts with our react version'],
  [
    'We settled on Postgres advisory locks rather than Redis for the job queue, because ops will not run another datastore.',
    "what was the reason we didn't go with redis",
  ],
  [
    'FAIL test/timezone.spec.js > formats midnight in Auckland: expected 00:00, received 23:00',
    'the failing new zealand time zone test',
  ],
  ['Session cookies expire after 14 days of inactivity, as legal demanded.', 'how long does a login last'],
  [
    'Statements   : 87.42% ( 1203/1376 )  Branches : 71.9%  coverage summary',
    'how much of the code is covered by tests',
  ],
  ['Marta owns the billing module and must review every change to invoices.', 'who has to approve invoice changes'],
  ['migration 20260412_add_orders_index applied in 48.2s', 'how long did adding the index on orders take'],
  ['The staging database is reset every Sunday at 03:00 UTC.', 'when does staging data get wiped'],
  ['dist/vendor.js  1,842 kB  WARNING chunk exceeds the recommended size', 'how big is the vendor bundle'],
  ['Node 18 support was dropped since the fetch polyfill leaked sockets.', 'why do we no longer run on node 18'],
  ['notAfter=Mar  9 12:00:00 2027 GMT subject=CN=api.shop.test certificate', 'when does the TLS cert expire'],
  [
    'Thumbnails are generated lazily on first request and cached in S3 under thumbs/.',
    'where are the small preview images stored',
  ],
  ['a41f9c2 is the first bad commit: Switch router to lazy matching', 'what did bisect blame for the regression'],
  ['The rate limiter allows 120 requests a minute for each API key.', "what's the throttling threshold per key"],
  [
    'lodash <4.17.21 Severity: high Prototype Pollution - fix available via npm audit fix',
    'which dependency had a security vulnerability',
  ],
  [
    'Never rename the users.email column: the data warehouse export reads it by name.',
    "what breaks if I change the email field's name",
  ],
  ['Requests/sec: 9120.33 Latency p99 41ms (wrk, 64 connections)', 'what throughput did the load test reach'],
  [
    'The memory leak was an event listener added to the socket on each retry and never removed.',
    'what caused RAM usage to keep growing',
  ],
  [
    'ERROR: deadlock detected. Process 812 waits for ShareLock on transaction 5521, relation inventory',
    'which table was deadlocking',
  ],
  [
    'Releases are cut from the stable branch, and tagged by hand after the smoke tests.',
    'how do we ship a new version',
  ],
  ['/dev/sda1 50G 49G 1.0G 98% /var/lib/docker', 'how full was the docker disk'],
  [
    'Safari ignores SameSite=None on iOS 12, so we sniff the user agent there.',
    'what is the apple browser cookie workaround',
  ],
  [
    "src/cart.ts(88,14): error TS2532: Object is possibly 'undefined'.",
    'typescript compile problem in the shopping cart',
  ],
  ['All money amounts are stored as integer cents to avoid rounding errors.', 'are prices floats in the database'],
  ['pod/mailer-7d9f OOMKilled restarts: 14 limit 256Mi', 'why does the mailer keep restarting'],
  [
    'The German translation is maintained by an outside agency, so do not edit de.json.',
    'can I modify the de locale file myself',
  ],
  [
    'DeprecationWarning: url.parse() is deprecated, called from lib/proxy.js:31',
    'where do we still use the obsolete url parser',
  ],
  [
    'Webhook deliveries are retried five times with exponential backoff, then go to the dead letter table.',
    'what happens when a webhook keeps failing',
  ],
  [
    'CORS policy: origin https://admin.shop.test blocked, header x-tenant-id is not allowed',
    "which header got the admin site's cross-origin call rejected",
  ],
  [
    'The slow dashboard was an N+1 query in loadProjects; eager loading the owners brought it to 80 ms.',
    'how did we speed up the dashboard',
  ],
  ['Seeded 2500 customers and 18000 orders into shop_dev', 'how many sample customers are in the dev database'],
  [
    'Feature flags are read once at boot, so toggling one needs a restart.',
    "why doesn't my flag change take effect immediately",
  ],
  ['cron: 15 2 * * * /opt/scripts/backup.sh --keep 7', 'what time do nightly backups run'],
  [
    'Passwords are hashed with argon2id, migrated from bcrypt at next login.',
    'which algorithm protects user credentials',
  ],
  [
    'Circular dependency: models/user.js -> services/auth.js -> models/user.js',
    'which modules import each other in a cycle',
  ],
  [
    'Deleted accounts are kept for 30 days before the purge job erases them.',
    'retention period after someone removes their account',
  ],
  [
    'redis_version:7.2.4 maxmemory_policy:allkeys-lru connected_clients:38',
    'what eviction strategy does the cache use',
  ],
  [
    'The CSV export starts with a byte order mark because Excel garbles umlauts otherwise.',
    'why is there a BOM in the exported spreadsheet',
  ],
];

export const heldOut: Fact[] = PAIRS.map(([text, question]) => ({ text, question, value: text.slice(0, 30) }));
