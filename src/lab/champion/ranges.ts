// Where tuning starts, and how far it may go.
import type { Rules } from '../../game/team.ts';
import type { Tactics } from '../../teams/champion/tactics.ts';

/** `nudge` is how far a trial moves the value each way. A nudge of 0 leaves it alone. */
export type Range = readonly [start: number, nudge: number, least: number, most: number];

const WITH_SIGHT: Record<keyof Tactics, Range> = {
  goal: [15, 6, 0, 60],
  finish: [4, 2, 0, 15],
  ourTempo: [6, 2.5, -5, 25],
  theirTempo: [6, 2.5, -5, 25],
  ourBreak: [0.5, 0.15, 0, 1],
  theirBreak: [0.6, 0.15, 0, 1],
  cunning: [0.5, 0.2, 0, 1],
  haste: [0.03, 0.015, 0.01, 0.2],
  trailingLag: [0.1, 0.1, 0, 1],
  waitingLag: [0.5, 0.15, 0, 1],
  laterLag: [0.4, 0.15, 0, 1],
  ourLag: [0.7, 0.15, 0, 1],
  coverLag: [0.5, 0.15, 0, 1],
  supportLag: [0.7, 0.15, 0, 1],
  nerve: [0, 0, 0, 0],
  doubt: [1, 0.4, 0.2, 6],
  doubtGrowth: [0.15, 0.05, 0, 1],
  lurking: [0, 0, 0, 0],
  interception: [0.8, 0.15, 0, 1],
  waitMargin: [4, 3, 1, 30],
  longestWait: [6, 2, 0, 10],
  volleyCost: [0.5, 1, 0, 10],
  squarePassCost: [2, 1.5, 0.5, 15],
  standOff: [0, 3, -15, 15],
  eagerness: [3, 2, 0.5, 20],
  commitment: [0.7, 0.08, 0.2, 0.97],
  safety: [0.85, 0.06, 0.4, 1],
  loneBack: [11, 2, 2, 25],
  pairBack: [11, 1.5, 2, 25],
  pairAside: [5, 1.5, 1, 11],
  wingBack: [11, 1.5, 2, 25],
  wingAside: [8, 1.5, 1, 12],
  centreBack: [11, 2, 1, 25],
  centring: [0.2, 0.1, 0, 0.8],
  touchline: [2, 1, 1, 7],
  shortPost: [0.3, 0.2, 0, 1],
  stepUp: [2, 2, -5, 12],
  meetDribble: [1.5, 0.5, 1, 4],
  hunchGap: [0, 0, 0, 0],
  unseenTouch: [0, 0, 0, 0],
  unseenBlock: [0, 0, 0, 0],
};

export const RANGES: Record<Rules, Record<keyof Tactics, Range>> = {
  tcl: WITH_SIGHT,
  classic: {
    ...WITH_SIGHT,
    nerve: [0, 4, -20, 30],
    doubt: [12, 4, 2, 50],
    doubtGrowth: [0.2, 0.08, 0, 1],
    lurking: [0.005, 0.002, 0, 0.03],
    interception: [0.3, 0.15, 0, 1],
    waitMargin: [12, 5, 1, 50],
    longestWait: [3, 2, 0, 10],
    wingAside: [7, 1.5, 1, 12],
    hunchGap: [3, 1, 1, 10],
    unseenTouch: [0.03, 0.01, 0.01, 0.1],
    unseenBlock: [0.03, 0.015, 0.005, 0.15],
  },
};
