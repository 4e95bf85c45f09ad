export type * from './game/contract.ts';
export { Game, type GameOptions } from './game/game.ts';
export { type PlayOptions, playGame } from './game/play.ts';
export type { Position } from './game/position.ts';
export type { Fault, GameResult } from './game/result.ts';
export type { SavedGame } from './game/saved-game.ts';
export type { Scenario } from './game/scenario.ts';
export type { Step } from './game/step.ts';
export { teams } from './teams/index.ts';
