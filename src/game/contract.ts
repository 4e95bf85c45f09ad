// The types that a team imports from 'gridsoccer'. Built-in teams are compiled against this file alone.
export type { Action, Direction } from './directions.ts';
export type {
  Color,
  Draw,
  Field,
  Occupant,
  Params,
  ParamValues,
  PlayerNumber,
  Players,
  Rules,
  Setup,
  Side,
  Sighting,
  Square,
  Team,
  Terrain,
  View,
} from './team.ts';
