// Where tuning starts, and how far it may go. The starts are rounded from shorter runs of the same tuning.
import type { Rules } from '../../game/team.ts';
import type { Tactics } from '../../teams/champion/tactics.ts';

/** Under the name of each rule set is the value to start from. */
export interface Range extends Record<Rules, number> {
  /** How far a trial moves the value each way, and how far under classic if that differs. */
  readonly nudge: number;
  readonly blindNudge?: number;
  readonly least: number;
  readonly most: number;
}

export const RANGES: Record<keyof Tactics, Range> = {
  goal: { tcl: 40, classic: 23, nudge: 8, least: 0, most: 100 },
  finish: { tcl: 3.1, classic: 5.7, nudge: 2, least: 0, most: 20 },
  ourTempo: { tcl: 7.1, classic: 3.1, nudge: 2.5, least: -10, most: 25 },
  theirTempo: { tcl: 5.5, classic: -2.3, nudge: 2.5, least: -10, most: 25 },
  ourBreak: { tcl: 0.33, classic: 0.38, nudge: 0.12, least: 0, most: 1 },
  theirBreak: { tcl: 0.74, classic: 0.6, nudge: 0.12, least: 0, most: 1 },
  cunning: { tcl: 0.31, classic: 0.32, nudge: 0.2, least: 0, most: 1 },
  centreWorth: { tcl: 0, classic: 0, nudge: 2, least: -15, most: 15 },
  haste: { tcl: 0.036, classic: 0.044, nudge: 0.012, least: 0.01, most: 0.2 },
  trailingLag: { tcl: 0.16, classic: 0.28, nudge: 0.1, least: 0, most: 1 },
  waitingLag: { tcl: 0.59, classic: 0.25, nudge: 0.12, least: 0, most: 1 },
  laterLag: { tcl: 0.92, classic: 0.42, nudge: 0.12, least: 0, most: 1.2 },
  ourLag: { tcl: 0.88, classic: 0.6, nudge: 0.15, least: 0, most: 1.2 },
  coverLag: { tcl: 0.81, classic: 0.37, nudge: 0.15, least: 0, most: 1.2 },
  supportLag: { tcl: 0.42, classic: 0.56, nudge: 0.15, least: 0, most: 1.2 },
  nerve: { tcl: 0, classic: -2.8, nudge: 0, blindNudge: 3, least: -20, most: 30 },
  doubt: { tcl: 1.9, classic: 15, nudge: 0.6, blindNudge: 4, least: 0.2, most: 50 },
  doubtGrowth: { tcl: 0.13, classic: 0.19, nudge: 0.04, least: 0, most: 1 },
  lurking: { tcl: 0, classic: 0.011, nudge: 0, blindNudge: 0.003, least: 0, most: 0.05 },
  interception: { tcl: 0.53, classic: 0.29, nudge: 0.15, least: 0, most: 1 },
  waitMargin: { tcl: 13, classic: 9.9, nudge: 4, least: 1, most: 50 },
  longestWait: { tcl: 8.6, classic: 6.3, nudge: 2, least: 0, most: 12 },
  volleyCost: { tcl: 1.6, classic: 2.6, nudge: 1, least: 0, most: 12 },
  pushCost: { tcl: 2, classic: 3, nudge: 2, least: -5, most: 30 },
  loyalty: { tcl: 1, classic: 1, nudge: 1, least: 0, most: 10 },
  squarePassCost: { tcl: 1.4, classic: 2.2, nudge: 1.2, least: 0.5, most: 15 },
  standOff: { tcl: -10, classic: 9.9, nudge: 4, least: -20, most: 20 },
  eagerness: { tcl: 1.2, classic: 4.3, nudge: 1.5, least: 0.5, most: 20 },
  commitment: { tcl: 0.53, classic: 0.22, nudge: 0.08, least: 0.05, most: 0.97 },
  safety: { tcl: 0.85, classic: 0.84, nudge: 0.05, least: 0.4, most: 1 },
  loneBack: { tcl: 13, classic: 8.6, nudge: 2, least: 2, most: 30 },
  pairBack: { tcl: 14, classic: 10, nudge: 1.5, least: 1, most: 25 },
  pairAside: { tcl: 4.9, classic: 10, nudge: 1.2, least: 1, most: 13 },
  wingBack: { tcl: 11, classic: 8.9, nudge: 1.2, least: 2, most: 25 },
  wingAside: { tcl: 9.5, classic: 9.1, nudge: 1.2, least: 1, most: 13 },
  centreBack: { tcl: 21, classic: 22, nudge: 2, least: 1, most: 35 },
  pairStagger: { tcl: 0, classic: 0, nudge: 2, least: -15, most: 20 },
  sweeperCentring: { tcl: 0.45, classic: 0.26, nudge: 0.12, least: 0, most: 1 },
  shadowing: { tcl: 0.2, classic: 0.1, nudge: 0.15, least: 0, most: 1 },
  followUp: { tcl: 0, classic: 0, nudge: 2, least: -15, most: 15 },
  centring: { tcl: 0.46, classic: 0.26, nudge: 0.1, least: 0, most: 0.9 },
  touchline: { tcl: 6.8, classic: 1.3, nudge: 1, least: 1, most: 10 },
  shortPost: { tcl: 0.35, classic: 0.33, nudge: 0.2, least: 0, most: 1.5 },
  stepUp: { tcl: 11, classic: -3.1, nudge: 2, least: -10, most: 20 },
  meetDribble: { tcl: 1.2, classic: 1.9, nudge: 0.4, least: 1, most: 4 },
  hunchGap: { tcl: 0, classic: 2, nudge: 0, blindNudge: 0.8, least: 1, most: 10 },
  hunchDepth: { tcl: 0, classic: 3, nudge: 0, blindNudge: 2, least: 0, most: 15 },
  unseenTouch: { tcl: 0, classic: 0.017, nudge: 0, blindNudge: 0.005, least: 0.005, most: 0.1 },
  unseenBlock: { tcl: 0, classic: 0.049, nudge: 0, blindNudge: 0.015, least: 0.005, most: 0.15 },
};
