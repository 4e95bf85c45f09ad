// A Windows under Wine, with the wheel installed in a virtual environment as a student would have it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { output } from '../python/support.js';
import { ROOT } from '../support/cli.js';
import { findProgram, skipUnless } from '../support/programs.js';

/** A folder with python.exe and node.exe. .ci/run shows how to make one. */
const PROGRAMS = process.env.GRIDSOCCER_WINDOWS_PROGRAMS;

export const underWine = skipUnless(
  findProgram('wine') && PROGRAMS,
  "needs Wine, and Windows' Python and Node in GRIDSOCCER_WINDOWS_PROGRAMS",
);

const inWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Resolves to a function that runs a line of cmd in `cwd`. test/windows/start.py has its options. */
export async function startWindows(t, cwd) {
  const home = mkdtempSync(join(tmpdir(), 'gridsoccer-wine-'));
  const venv = join(home, 'my venv');
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    LANG: 'C.UTF-8',
    WINEPREFIX: join(home, 'prefix'),
    WINEPATH: [join(venv, 'Scripts'), PROGRAMS].map(inWindows).join(';'),
    WINEDEBUG: '-all',
    // Wine would offer to download .NET and a browser, and open a debugger after a crash.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winedbg.exe=',
  };
  async function start(program, ...args) {
    const [status] = await once(spawn(program, args, { cwd: home, env, stdio: 'ignore' }), 'exit');
    assert.equal(status, 0, `${program} ${args.join(' ')}`);
  }
  async function run(line, options) {
    const exchange = join(home, 'exchange.json');
    writeFileSync(exchange, JSON.stringify({ line, folder: inWindows(cwd), ...options }));
    const script = join(ROOT, 'test/windows/start.py');
    await start('wine', join(PROGRAMS, 'python.exe'), inWindows(script), inWindows(exchange));
    return JSON.parse(readFileSync(exchange, 'utf8'));
  }
  async function install(line) {
    const { status, stderr } = await run(line);
    assert.equal(status, 0, stderr);
  }

  // Otherwise the server stops after each command, and the next may start while it does.
  mkdirSync(env.WINEPREFIX);
  await start('wineserver', '--persistent');
  t.after(async () => {
    await start('wineserver', '--kill');
    await start('wineserver', '--wait');
    rmSync(home, { recursive: true });
  });
  await Promise.all([
    output('python3', ['-m', 'pip', 'wheel', '--no-deps', '--wheel-dir', home, ROOT]),
    start('wine', 'winecfg', '-v', 'win10').then(() =>
      install(`python -m venv --without-pip "${inWindows(venv)}"`),
    ),
  ]);
  const [pip, wheel] = [
    [join(PROGRAMS, 'Lib/ensurepip/_bundled'), /^pip-/],
    [home, /\.whl$/],
  ].map(([folder, pattern]) =>
    inWindows(
      join(
        folder,
        readdirSync(folder).find((name) => pattern.test(name)),
      ),
    ),
  );
  await install(`python "${pip}\\pip" install --no-index --no-compile "${wheel}"`);
  return run;
}
