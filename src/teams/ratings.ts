// Written by `npm run table`. docs/teams.md says how.
import type { Rules } from 'gridsoccer';

export const RATINGS: Readonly<Record<string, Readonly<Record<Rules, number>>>> = {
  random: { tcl: -250, classic: -340 },
  brutes: { tcl: 970, classic: 830 },
  diagonal: { tcl: 1080, classic: 960 },
  kickers: { tcl: 1160, classic: 1130 },
  wall: { tcl: 1230, classic: 1180 },
  spaniels: { tcl: 1360, classic: 1380 },
  rollers: { tcl: 1170, classic: 1240 },
  cows: { tcl: 1500, classic: 1500 },
  learner: { tcl: 1610, classic: 1380 },
  stoppers: { tcl: 1610, classic: 1590 },
  strikers: { tcl: 1670, classic: 1630 },
  planners: { tcl: 1810, classic: 1750 },
  escorts: { tcl: 1910, classic: 1810 },
  veterans: { tcl: 1990, classic: 1880 },
  masters: { tcl: 2450, classic: 2050 },
  champion: { tcl: 2450, classic: 2050 },
};
