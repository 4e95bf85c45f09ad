// Written by `npm run table`. docs/teams.md says how.
import type { Rules } from 'gridsoccer';

export const RATINGS: Readonly<Record<string, Readonly<Record<Rules, number>>>> = {
  random: { tcl: -250, classic: -340 },
  brutes: { tcl: 970, classic: 830 },
  diagonal: { tcl: 1080, classic: 960 },
  kickers: { tcl: 1160, classic: 1130 },
  wall: { tcl: 1230, classic: 1190 },
  spaniels: { tcl: 1360, classic: 1390 },
  rollers: { tcl: 1170, classic: 1250 },
  cows: { tcl: 1500, classic: 1500 },
  learner: { tcl: 1610, classic: 1400 },
  stoppers: { tcl: 1610, classic: 1590 },
  strikers: { tcl: 1670, classic: 1640 },
  planners: { tcl: 1810, classic: 1740 },
  escorts: { tcl: 1910, classic: 1800 },
  veterans: { tcl: 1990, classic: 1870 },
  masters: { tcl: 2380, classic: 2010 },
  champion: { tcl: 2690, classic: 2080 },
};
