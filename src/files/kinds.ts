// How a file that gridsoccer wrote is known by its start. Each test must also accept what releases wrote.
import * as z from 'zod/mini';
import { isReplayScript } from '../formats/embedded-replay.ts';
import { parseJson } from '../formats/json.ts';
import { PLAYOFF_ELEMENT } from '../formats/playoff.ts';

const kind = (name: string, ...patterns: RegExp[]) => ({
  name,
  recognises: (start: string) => patterns.some((pattern) => pattern.test(start)),
});

const hasFormat = (format: string) => new RegExp(`^\\s*\\{\\s*"format":\\s*"gridsoccer-${format}"`);

const PAGE =
  /^<!doctype html>\s*<html lang="en">\s*(<meta [^>]*>\s*)*<meta name="generator" content="gridsoccer">/;
/** The pages of 0.1 name no generator. They have our policy or our name in the title, and an icon with no file. */
const RELEASED_PAGE =
  /^<!doctype html>\s+<html lang="en">\s+<meta charset="utf-8">\s+<meta name="viewport" [^>]*>\s+(<meta http-equiv="Content-Security-Policy" content="default-src ('none'|&#39;none&#39;); script-src [^>]*>\s+<title>[^<]*|<title>[^<]* · gridsoccer)<\/title>\s+<link rel="icon" href="data:/;

/** Gradescope's fields and no others, so that the placeholder of any autograder fits. */
const GRADESCOPE_FIELD =
  /^(score|tests|output|(test_)?output_format|test_name_format|execution_time|(stdout_)?visibility|extra_data|leaderboard)$/;
const marksSchema = z.union([z.object({ score: z.number() }), z.object({ tests: z.array(z.object({})) })]);

function isGradescopeResults(start: string): boolean {
  const json = parseJson(start);
  if (!marksSchema.safeParse(json).success) return JSON.stringify(json) === '{}';
  return Object.keys(json as object).every((key) => GRADESCOPE_FIELD.test(key));
}

export const OUTPUT_KINDS = {
  replay: kind('a gridsoccer replay', hasFormat('replay')),
  page: kind('a page that gridsoccer wrote', PAGE, RELEASED_PAGE),
  playoff: kind(
    "a playoff's page",
    new RegExp(`${PAGE.source}[^]*<script type="application/json" id="${PLAYOFF_ELEMENT}">`),
  ),
  events: kind(
    'a list of events that gridsoccer wrote',
    /^(game,seed,team,)?tick,kind,side,player,x,y,heading,blockedBy,behind\r?\n/,
    /^\{("game":\d+,"seed":\d+,"team":"[ab]",)?"tick":\d+,"kind":"[a-z-]+","side":"(west|east)",/,
  ),
  gradescope: { name: "Gradescope's results.json", recognises: isGradescopeResults },
  tuningJournal: kind('the journal of a gridsoccer tune', hasFormat('tuning')),
  studio: kind("the studio's page", /<title>gridsoccer studio<\/title>/),
  network: kind('a network that export_team wrote', /^\{"version":\d+,"observation":/),
  exportedTeam: kind(
    'a team that export_team wrote',
    /^\/\/ A trained network as a team\. learn\.export_team wrote this/,
  ),
  replayScript: { name: 'a gridsoccer replay', recognises: isReplayScript },
  siteAsset: kind(
    'a style sheet or script that gridsoccer wrote',
    /^\/\* Written by gridsoccer\b/,
    // Those of 0.1, which do not say so.
    /^:root \{\s+color-scheme: light dark;\s+--page: #f7f8f6;/,
    /^"use strict";\(\(\)=>\{var n=\(e,t=document\)=>\[\.\.\.t\.querySelectorAll\(e\)\],/,
  ),
  review: kind('a review that gridsoccer wrote', /^\{"(replay|findings)":/),
  /** A file that is read before it is written. Its reader refuses another's, and can say why. */
  readFirst: kind('', /^/),
  standings: kind('the standings that gridsoccer wrote', /^rank,id,name,status,pairingsWon,/),
  games: kind('a list of games that gridsoccer wrote', /^west,east,seed,westScore,eastScore,/),
  playedTeams: kind('a list of teams that gridsoccer wrote', hasFormat('played-teams')),
  students: kind('a list of students that gridsoccer wrote', /^alias,student,studentId,email,late,id,/),
  imports: kind('the record of import files that gridsoccer wrote', hasFormat('imports')),
  gradebook: kind(
    'a gradebook that gridsoccer wrote',
    /^student,studentId,email,late,id,team,score,outOf,/,
    // The course systems' own exports have more columns, and Canvas indents "Points Possible".
    /^Student,ID,SIS User ID,SIS Login ID,Section,([^,"\r\n]*|"([^"]|"")*")\r?\nPoints Possible,,,,,[^,\n]*\n/,
    /^Identifier,Full name,Grade,Last modified \(grade\),Feedback comments\r?\n/,
    // The same with the titles of another language.
    /^[^,\n]+,Full name(,[^,\n]+){3}\n[^\n]+,[\d.]+,,/,
  ),
};

export type OutputKind = keyof typeof OUTPUT_KINDS;
