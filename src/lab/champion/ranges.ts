// Where tuning starts, and how far it may go. The starts are rounded from earlier runs of the same tuning.
import type { Rules } from '../../game/team.ts';
import type { Tactics } from '../../teams/champion/frozen/tactics.ts';

/** Under the name of each rule set is the value to start from. */
export interface Range extends Record<Rules, number> {
  /** How far a trial moves the value each way, and how far under classic if that differs. */
  readonly nudge: number;
  readonly blindNudge?: number;
  readonly least: number;
  readonly most: number;
}

export const RANGES: Record<keyof Tactics, Range> = {
  goal: { tcl: 9.7, classic: 14, nudge: 5, least: 0, most: 100 },
  finish: { tcl: 1.3, classic: 4.6, nudge: 2, least: 0, most: 20 },
  ourTempo: { tcl: 4.6, classic: 2.2, nudge: 2, least: -20, most: 25 },
  theirTempo: { tcl: -7.5, classic: -4.3, nudge: 2, least: -20, most: 25 },
  ourBreak: { tcl: 0.7, classic: 0.44, nudge: 0.12, least: 0, most: 1 },
  theirBreak: { tcl: 0.77, classic: 0.56, nudge: 0.12, least: 0, most: 1 },
  cunning: { tcl: 0.95, classic: 0.73, nudge: 0.2, least: 0, most: 1 },
  centreWorth: { tcl: 2.8, classic: 6.5, nudge: 2, least: -15, most: 15 },
  ourLeisure: { tcl: 0.1, classic: 0.0068, nudge: 0.25, least: -1, most: 4 },
  theirLeisure: { tcl: 0.1, classic: 0.2, nudge: 0.25, least: -1, most: 4 },
  haste: { tcl: 0.018, classic: 0.021, nudge: 0.012, least: 0.01, most: 0.2 },
  trailingLag: { tcl: 0.081, classic: 0.34, nudge: 0.1, least: 0, most: 1 },
  waitingLag: { tcl: 0.51, classic: 0.71, nudge: 0.12, least: 0, most: 1 },
  laterLag: { tcl: 0.9, classic: 0.74, nudge: 0.12, least: 0, most: 1.2 },
  ourLag: { tcl: 0.69, classic: 0.53, nudge: 0.15, least: 0, most: 1.2 },
  coverLag: { tcl: 0.31, classic: 0.76, nudge: 0.15, least: 0, most: 1.2 },
  supportLag: { tcl: 0.1, classic: 0.37, nudge: 0.15, least: 0, most: 1.2 },
  nerve: { tcl: 0, classic: -4.8, nudge: 0, blindNudge: 3, least: -20, most: 30 },
  doubt: { tcl: 4.9, classic: 13, nudge: 1, blindNudge: 3, least: 0.2, most: 50 },
  doubtGrowth: { tcl: 0.25, classic: 0.2, nudge: 0.04, least: 0, most: 1 },
  lurking: { tcl: 0, classic: 0.016, nudge: 0, blindNudge: 0.003, least: 0, most: 0.05 },
  interception: { tcl: 0.84, classic: 0.23, nudge: 0.15, least: 0, most: 1 },
  waitMargin: { tcl: 2.2, classic: 4.6, nudge: 4, least: 1, most: 50 },
  longestWait: { tcl: 11, classic: 0.97, nudge: 2, least: 0, most: 16 },
  volleyCost: { tcl: 2.1, classic: 0.86, nudge: 1, least: 0, most: 12 },
  pushWorth: { tcl: 4, classic: 10, nudge: 2, least: -5, most: 25 },
  pushHorizon: { tcl: 4, classic: 2.7, nudge: 5, least: 0, most: 40 },
  hope: { tcl: 0, classic: -0.49, nudge: 3, least: -15, most: 5 },
  squarePassCost: { tcl: 6.1, classic: 2.4, nudge: 1.2, least: 0.5, most: 15 },
  squarePushCost: { tcl: 2, classic: 0.6, nudge: 2, least: -10, most: 20 },
  standOff: { tcl: 13, classic: 17, nudge: 4, least: -20, most: 35 },
  eagerness: { tcl: 1.1, classic: 4.7, nudge: 1.5, least: 0.5, most: 20 },
  commitment: { tcl: 0.67, classic: 0.24, nudge: 0.08, least: 0.05, most: 0.97 },
  safety: { tcl: 0.75, classic: 0.92, nudge: 0.05, least: 0.4, most: 1 },
  helpReach: { tcl: 10, classic: 1.9, nudge: 3, least: 0, most: 25 },
  loneBack: { tcl: 6.6, classic: 6, nudge: 2, least: 2, most: 30 },
  pairBack: { tcl: 11, classic: 9.8, nudge: 1.5, least: 1, most: 25 },
  pairAside: { tcl: 1.4, classic: 8.6, nudge: 1.2, least: 1, most: 13 },
  wingBack: { tcl: 8.1, classic: 10, nudge: 1.2, least: 2, most: 25 },
  wingAside: { tcl: 7.1, classic: 9, nudge: 1.2, least: 1, most: 13 },
  centreBack: { tcl: 24, classic: 19, nudge: 2, least: 1, most: 35 },
  pairStagger: { tcl: -6.7, classic: -5.6, nudge: 2, least: -15, most: 20 },
  sweeperCentring: { tcl: 0.32, classic: 0.048, nudge: 0.12, least: 0, most: 1 },
  shadowing: { tcl: 0.16, classic: 0.63, nudge: 0.15, least: 0, most: 1 },
  followUp: { tcl: -1.1, classic: -0.39, nudge: 2, least: -15, most: 15 },
  centring: { tcl: 0.27, classic: 0.48, nudge: 0.1, least: 0, most: 0.9 },
  touchline: { tcl: 5.8, classic: 2.4, nudge: 1, least: 1, most: 10 },
  shortPost: { tcl: 0.6, classic: 0.93, nudge: 0.2, least: 0, most: 1.5 },
  stepUp: { tcl: 14, classic: -3, nudge: 2, least: -15, most: 25 },
  meetDribble: { tcl: 1.6, classic: 3.3, nudge: 0.4, least: 1, most: 4 },
  guessedGap: { tcl: 1, classic: 1.5, nudge: 0, blindNudge: 0.8, least: 1, most: 10 },
  guessedDepth: { tcl: 0, classic: 0.044, nudge: 0, blindNudge: 2, least: 0, most: 15 },
  unseenTouch: { tcl: 0.005, classic: 0.0063, nudge: 0, blindNudge: 0.004, least: 0.004, most: 0.1 },
  unseenBlock: { tcl: 0.005, classic: 0.06, nudge: 0, blindNudge: 0.015, least: 0.005, most: 0.15 },
};
