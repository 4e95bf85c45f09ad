// The page's side of the worker for built-in teams and a team in TypeScript.

import { type Failure, type Fault, faultOf } from '../../game/fault.ts';
import type { Recording } from '../../game/match.ts';
import { explainer } from '../../runtime/script/explain.ts';
import { withMissingExportPlaced } from '../../runtime/script/missing-export.ts';
import type { Trace } from '../../runtime/script/trace/tracer.ts';
import { CodeError } from '../sandbox/code-error.ts';
import { type Calling, type GameBatch, MINE } from '../sandbox/messages.ts';
import { Sandbox, type SandboxListener } from '../sandbox/sandbox.ts';
import { type CompiledTeam, compileTeam } from './compiler.ts';

/** Defines the `TeamModule`. Both copies of the team keep their lines, one after the other. */
function teamScript({ code: { factory }, locator }: CompiledTeam): string {
  const lines = factory.split('\n').length;
  return `self.teamModule = { lines: ${lines}, factory: ${factory}\n, instrumented: ${locator.instrumentedSource} };\n`;
}

/** `script` defines the editor's team, if that plays. */
export async function playInNewWorker(
  script: string,
  batch: GameBatch,
  listener: SandboxListener,
): Promise<Calling | undefined> {
  const sandbox = new Sandbox<GameBatch>(script + WORKER_SCRIPT);
  try {
    return await sandbox.ask(batch, listener);
  } finally {
    sandbox.close();
  }
}

export async function playScript(
  source: string,
  batch: GameBatch,
  { signal, onGame }: SandboxListener,
): Promise<Calling | undefined> {
  const team = await compileTeam(source);
  const withPlace = explainer(team.code);
  // Gives the worker's account of a fault the place and the hint that the command line would.
  const explain = (failure: Failure, trace?: Trace) =>
    trace ? team.locator.explain(withPlace(failure), trace) : withPlace(failure);
  let played = 0;
  function onPlayed({ result, ...rest }: Recording, trace?: Trace): void {
    const fixture = batch.fixtures[played++];
    const explained = (fault: Fault, trace?: Trace) =>
      fixture[fault.side] === MINE
        ? faultOf({ ...explain(fault, trace), side: fault.side, tick: fault.tick })
        : fault;
    const { fault, gameOverFaults } = result;
    onGame?.({
      ...rest,
      result: {
        ...result,
        ...(fault && { fault: explained(fault, trace) }),
        ...(gameOverFaults && { gameOverFaults: gameOverFaults.map((each) => explained(each)) }),
      },
    });
  }
  return playInNewWorker(teamScript(team), batch, { signal, onGame: onPlayed }).catch((error) => {
    if (!(error instanceof CodeError)) throw error;
    throw new CodeError(withMissingExportPlaced(explain(error.failure, error.trace), source));
  });
}
