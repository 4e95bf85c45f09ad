// The lines that pass between the judge and a team that is a process. docs/protocol.md describes them.

import { FIELDS } from '../../game/field.ts';
import type { Briefing } from '../../game/match.ts';
import type { Senses } from '../../game/view.ts';

export const PROTOCOL_VERSION = 1;

/** What follows this on a line is for the judge. All else that a team prints is its log. */
export const MARKER = '@gs ';

/** How to start a team's process and what to tell it. */
export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** What it may read inside bubblewrap, besides the system's programs and libraries. */
  readonly readable: readonly string[];
  /** Lines to send before the greeting, which get no answer. */
  readonly preamble?: readonly string[];
  /** Whether it forgets a game at the next `game` line, so that one process can play many. */
  readonly reusable: boolean;
  /** Resident memory, in MB, that its runtime may take beyond the team's limit, such as for garbage. */
  readonly slackMb?: number;
  /** The request for a turn. */
  turnLine(senses: Senses): string;
}

export function gameLine({ rules, kickerFollows, points, seed }: Briefing, recording: boolean): string {
  const { width, height, kickDistance } = FIELDS[rules];
  return [
    'game',
    rules,
    Number(kickerFollows),
    points,
    width,
    height,
    kickDistance,
    seed,
    Number(recording),
  ].join(' ');
}
