// How a file that gridsoccer wrote is known by its start. Each test must also accept what releases wrote.
import * as z from 'zod/mini';
import { isReplayScript } from '../formats/embedded-replay.ts';
import { parseJson } from '../formats/json.ts';

const kind = (name: string, ...patterns: RegExp[]) => ({
  name,
  recognises: (start: string) => patterns.some((pattern) => pattern.test(start)),
});

const hasFormat = (format: string) => new RegExp(`^\\s*\\{\\s*"format":\\s*"gridsoccer-${format}"`);

const PAGE =
  /^<!doctype html>\s*<html lang="en">\s*(<meta [^>]*>\s*)*<meta name="generator" content="gridsoccer">/;
/** The pages of 0.1 name no generator. They have these lines, and an icon with no file. */
const RELEASED_PAGE =
  /^<!doctype html>\s<html lang="en">\s<meta charset="utf-8">\s<meta name="viewport" .*\s(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src .*\s<title>[^<]*|<title>[^<]* · gridsoccer)<\/title>\s<link rel="icon" href="data:/;

/** Gradescope's fields and no others, so that the placeholder of any autograder fits. */
const gradescopeSchema = z.partialRecord(
  z.enum([
    'score',
    'tests',
    'output',
    'output_format',
    'test_output_format',
    'test_name_format',
    'execution_time',
    'visibility',
    'stdout_visibility',
    'extra_data',
    'leaderboard',
  ]),
  z.unknown(),
);

export const OUTPUT_KINDS = {
  replay: kind('a gridsoccer replay', hasFormat('replay')),
  page: kind('a page that gridsoccer wrote', PAGE, RELEASED_PAGE),
  events: kind(
    'a list of events that gridsoccer wrote',
    /^(game,seed,team,)?tick,kind,side,player,x,y,heading,blockedBy,behind\r?\n/,
    /^\{("game":\d+,"seed":\d+,"team":"[ab]",)?"tick":\d+,"kind":"[a-z-]+","side":"(west|east)",/,
  ),
  gradescope: {
    name: "Gradescope's results.json",
    recognises: (start: string) => gradescopeSchema.safeParse(parseJson(start)).success,
  },
  tuningJournal: kind('the journal of a gridsoccer tune', hasFormat('tuning')),
  replayScript: { name: 'a gridsoccer replay', recognises: isReplayScript },
  standings: kind('the standings that gridsoccer wrote', /^rank,id,name,status,pairingsWon,/),
  games: kind('a list of games that gridsoccer wrote', /^west,east,seed,westScore,eastScore,/),
  students: kind('a list of students that gridsoccer wrote', /^alias,student,studentId,email,late,id,/),
  gradebook: kind(
    'a gradebook that gridsoccer wrote',
    /^student,studentId,email,late,id,team,score,outOf,/,
    // The course systems' own exports have more columns, and Canvas indents "Points Possible".
    /^Student,ID,SIS User ID,SIS Login ID,Section,([^,"\n]*|"([^"]|"")*"\r?)\nPoints Possible,,,,,[^,\n]*\n/,
    /^Identifier,Full name,Grade,Last modified \(grade\),Feedback comments\r?\n/,
  ),
};

export type OutputKind = keyof typeof OUTPUT_KINDS;
