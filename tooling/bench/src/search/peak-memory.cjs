// Preloaded into the server, since only a process itself can ask for its peak on every system.
process.on('exit', () => {
  require('node:fs').writeFileSync(
    `${process.env.EPIPHANY_HOME}/peak-kilobytes`,
    String(process.resourceUsage().maxRSS),
  );
});
