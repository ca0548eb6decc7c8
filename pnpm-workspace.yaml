packages:
  - packages/*
  - tooling/*

engineStrict: true
updateNotifier: false

# Each of these ships a prebuilt binary, so no install script has to run.
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - koffi

catalog:
  "@types/node": ^20.19.0
  diff: ^10.0.1
  fast-check: ^4.3.0
  tsx: ^4.23.0
  typescript: 7.1.2
  vitest: 4.1.12
  zod: ^4.6.0
