// A knockout's results, as its JSON and its page hold them. All of it is public.

export const TIE_BREAK =
  'Most games won goes through. If level, most points; if still level, the higher seed.';
/** The id of the element in which the page holds its `PlayoffShow`. */
export const PLAYOFF_ELEMENT = 'playoff';

export interface Finalist {
  readonly id: string;
  readonly name: string;
  /** Its place among the leaders, from 1. */
  readonly seed: number;
}

/** Numbers go by the order of the match's teams. */
export interface PlayoffGame {
  /** The team that played west. */
  readonly west: number;
  /** As it counts: a forfeit is lost by the whole length of a game. */
  readonly score: readonly number[];
  readonly winner: number | null;
  readonly forfeit?: string;
}

export interface PlayoffMatch {
  /** The upper in the bracket first. A team with a bye is alone. */
  readonly teams: readonly Finalist[];
  readonly games: readonly PlayoffGame[];
  readonly winner: Finalist;
  readonly decidedBy: 'bye' | 'violation' | 'games' | 'points' | 'seed';
}

export interface PlayoffRound {
  readonly name: string;
  /** From the top of the bracket. The winners of each two meet next. */
  readonly matches: readonly PlayoffMatch[];
}

export interface PlayoffShow {
  readonly title: string;
  readonly rounds: readonly PlayoffRound[];
  /** One for each game, in the order of the rounds. */
  readonly replays: readonly string[];
}
