// The worker for a team in Python. It lives from run to run.

import { SIDES, type Side } from '../../game/team.ts';
import { lastResortMs, playFixture, report } from '../sandbox/games.ts';
import { MINE, type WorkerReport } from '../sandbox/messages.ts';
import { PythonEntrant } from './entrant.ts';
import { Interpreter } from './interpreter.ts';
import type { PythonFiles, PythonRequest } from './messages.ts';

let files: PythonFiles;
/** A second one is started when the team plays itself, since the two sides must share nothing. */
const interpreters: Interpreter[] = [];

async function startInterpreters(count: number): Promise<void> {
  while (interpreters.length < count) interpreters.push(await Interpreter.start(files));
}

async function play(request: Extract<PythonRequest, { kind: 'play' }>): Promise<WorkerReport> {
  const { source, fixture, keep, search } = request;
  const sides = SIDES.filter((side) => fixture[side] === MINE);
  await startInterpreters(sides.length);
  for (const interpreter of interpreters.slice(0, sides.length)) interpreter.setTeam(source);
  const mine = {
    enter: (side: Side) => new PythonEntrant(interpreters[sides.indexOf(side)]),
    hangsAfterMs: lastResortMs,
  };
  const outcome = playFixture(fixture, mine, keep, search);
  if (outcome.kind === 'unloadable') return outcome;
  report(outcome);
  return { kind: 'done' };
}

async function answer(request: PythonRequest): Promise<WorkerReport> {
  if (request.kind === 'play') return play(request);
  if (request.kind === 'start') files = request.files;
  await startInterpreters(1);
  if (request.kind === 'check')
    report({ kind: 'checked', failures: interpreters[0].problemsIn(request.source) });
  return { kind: 'done' };
}

self.onmessage = ({ data }: MessageEvent<PythonRequest>) => {
  answer(data).then(report, (error: Error) =>
    report({ kind: 'failed', message: `Python cannot run: ${error.message}` }),
  );
};
