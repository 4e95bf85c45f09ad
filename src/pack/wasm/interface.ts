// The names that a WebAssembly team and the game share. docs/c.md describes them.
import type { Hook } from '../../game/match.ts';

export const GAME_MODULE = 'gridsoccer';
export const WASI_MODULE = 'wasi_snapshot_preview1';

export const GAME_IMPORTS = [
  'tick',
  'ball_distance',
  'opponent_direction',
  'opponent_distance',
  'random',
  'log',
  'draw_square',
  'draw_line',
  'draw_label',
] as const;
export type GameImport = (typeof GAME_IMPORTS)[number];

export const HOOK_EXPORTS: Readonly<Record<Hook, string>> = {
  pointStart: 'point_start',
  pointWon: 'point_won',
  pointLost: 'point_lost',
  gameOver: 'game_over',
};

export const PAGE_BYTES = 65_536;
