// The view on a real terminal, which tmux provides.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { CLI, fixture } from '../support/cli.js';
import { needs } from '../support/programs.js';
import { until } from '../support/until.js';

const TMUX = needs('tmux', 'bash');
const PLAYING = /Wall +\d - \d +Soccer Spaniels[\s\S]*tick +\d+/;

/** Notes its process id. On SIGUSR2 it fails in a way that nothing catches. */
const PRELOAD = `
  require('node:fs').writeFileSync('pid', String(process.pid));
  process.on('SIGUSR2', () => { throw new Error('a planted error'); });`;

/** Types a replay command into a shell on a terminal of 80 by 24. */
async function watchReplay(t, { before = '', after = '' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'watch-'));
  writeFileSync(join(folder, 'preload.cjs'), PRELOAD);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    LANG: 'C.UTF-8',
    NODE: process.execPath,
    CLI,
    GAME: fixture('formats/replay-1.json'),
  };
  const tmux = (...args) =>
    execFileSync('tmux', ['-S', join(folder, 'socket'), '-f', '/dev/null', '-u', ...args], {
      env,
      cwd: folder,
      encoding: 'utf8',
    });
  tmux(
    'new-session',
    '-d',
    '-x',
    '80',
    '-y',
    '24',
    'env',
    'HISTFILE=',
    'PS1=ready>',
    'bash',
    '--norc',
    '--noediting',
  );
  t.after(() => {
    tmux('kill-server');
    rmSync(folder, { recursive: true, force: true });
  });

  const press = (...keys) => tmux('send-keys', ...keys);
  const state = () => tmux('display-message', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}').trim();
  async function sees(pattern) {
    // If it never comes, the assertion shows what is there.
    await until(() => pattern.test(tmux('capture-pane', '-p'))).catch(() => {});
    const screen = tmux('capture-pane', '-p');
    assert.match(screen, pattern);
    return screen;
  }
  async function isRestored(status) {
    await sees(/ready>\s*$/);
    press('echo status $?; [ "$(stty -g)" = "$modes" ] && echo modes kept', 'Enter');
    await sees(new RegExp(`status ${status}\\nmodes kept`));
    assert.equal(state(), '0 1 1');
  }

  await sees(/ready>/);
  press(
    `ulimit -c 0; modes=$(stty -g); ${before} "$NODE" -r ./preload.cjs "$CLI" replay "$GAME" ${after}`,
    'Enter',
  );
  const pid = () => Number(readFileSync(join(folder, 'pid'), 'utf8'));
  return { tmux, press, sees, state, isRestored, pid };
}

test('keys steer the game, and q leaves the final score on a restored terminal', TMUX, async (t) => {
  const { tmux, press, sees, state, isRestored } = await watchReplay(t);
  await sees(PLAYING);
  assert.equal(state(), '1 0 0');
  assert.match(tmux('capture-pane', '-p', '-e'), /\[48;[25];/);
  press('Space', 'r', 'Right', 'Right', 'Right', 'Left');
  await sees(/tick +2 paused/);
  press('n');
  await sees(/GOAL!/);
  press('q');
  await sees(/Final: Wall \d - \d Soccer Spaniels/);
  await isRestored(0);
});

test('the view ends by itself after the game', TMUX, async (t) => {
  const { press, sees, isRestored } = await watchReplay(t);
  await sees(PLAYING);
  press('ffffffff');
  await sees(/Final:/);
  await isRestored(0);
});

test('the pitch follows the size of the window', TMUX, async (t) => {
  const { tmux, press, sees } = await watchReplay(t);
  await sees(PLAYING);
  press('Space', 'r');
  tmux('resize-window', '-x', '170', '-y', '40');
  await sees(/4>.*<1/);
  tmux('resize-window', '-x', '24', '-y', '6');
  await sees(/Enlarge the window/);
  tmux('resize-window', '-x', '80', '-y', '24');
  assert.doesNotMatch(await sees(PLAYING), /Enlarge/);
});

const ENDINGS = {
  'Ctrl-C': [({ press }) => press('C-c'), 130],
  SIGTERM: [({ pid }) => process.kill(pid(), 'SIGTERM'), 143],
  'Ctrl-\\': [({ press }) => press('C-\\'), 131],
  SIGHUP: [({ pid }) => process.kill(pid(), 'SIGHUP'), 129],
  'an uncaught error': [({ pid }) => process.kill(pid(), 'SIGUSR2'), 1],
};
for (const [name, [end, status]] of Object.entries(ENDINGS)) {
  test(`the terminal is restored after ${name}`, TMUX, async (t) => {
    const terminal = await watchReplay(t);
    await terminal.sees(PLAYING);
    end(terminal);
    if (status === 1) await terminal.sees(/a planted error/);
    await terminal.isRestored(status);
  });
}

test('Ctrl-Z hands the terminal back, and fg goes on', TMUX, async (t) => {
  const { press, sees, isRestored } = await watchReplay(t);
  await sees(PLAYING);
  press('C-z');
  await isRestored('1\\d\\d');
  press('fg', 'Enter');
  await sees(PLAYING);
  press('q');
  await isRestored(0);
});

test('NO_COLOR gives a pitch of plain characters', TMUX, async (t) => {
  const { tmux, sees } = await watchReplay(t, { before: 'NO_COLOR=1' });
  await sees(/║.*║[\s\S]*q quit/);
  assert.doesNotMatch(tmux('capture-pane', '-p', '-e'), /\[(3|4|9|10)[0-8]/);
});

test('with no keyboard the game still plays, and Ctrl-C ends it', TMUX, async (t) => {
  const { press, sees, isRestored } = await watchReplay(t, { after: '< /dev/null' });
  await sees(/tick +[1-9][\s\S]*Ctrl-C quits/);
  press('C-c');
  await isRestored(130);
});

for (const options of [{ before: 'TERM=dumb' }, { after: '--no-display' }]) {
  test(`${Object.values(options)} gives score lines`, TMUX, async (t) => {
    const { sees, isRestored } = await watchReplay(t, options);
    await sees(/(Wall \d - \d Soccer Spaniels\n){3,}Final:/);
    await isRestored(0);
  });
}
