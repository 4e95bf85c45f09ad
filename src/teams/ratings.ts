// Written by `npm run table`. docs/teams.md says how.
import type { Rules } from 'gridsoccer';

export const RATINGS: Readonly<Record<string, Readonly<Record<Rules, number>>>> = {
  random: { tcl: 80, classic: -50 },
  brutes: { tcl: 1040, classic: 860 },
  diagonal: { tcl: 1150, classic: 950 },
  kickers: { tcl: 1190, classic: 1120 },
  wall: { tcl: 1230, classic: 1180 },
  spaniels: { tcl: 1400, classic: 1380 },
  rollers: { tcl: 1200, classic: 1260 },
  cows: { tcl: 1500, classic: 1500 },
  learner: { tcl: 1580, classic: 1370 },
  stoppers: { tcl: 1590, classic: 1600 },
  strikers: { tcl: 1650, classic: 1650 },
  planners: { tcl: 1580, classic: 1690 },
  escorts: { tcl: 1650, classic: 1840 },
  veterans: { tcl: 1990, classic: 1890 },
  champion: { tcl: 2120, classic: 1920 },
};
