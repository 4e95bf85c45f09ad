// The page's side of the worker for built-in teams and a team in TypeScript.
import type { Recording } from '../../game/match.ts';
import { type Fault, tidyMessage } from '../../game/result.ts';
import { explainer } from '../../runtime/script/explain.ts';
import type { Trace } from '../../runtime/script/trace/tracer.ts';
import { CodeError } from '../sandbox/lines.ts';
import { type Calling, type GameBatch, MINE } from '../sandbox/messages.ts';
import { type Listener, Sandbox } from '../sandbox/sandbox.ts';
import { type CompiledTeam, compileTeam } from './compiler.ts';

type Blame = Pick<Fault, 'kind' | 'message'>;

/** Defines the `TeamModule`. Both copies of the team keep their lines, one after the other. */
function teamScript({ code: { factory }, locator }: CompiledTeam): string {
  const lines = factory.split('\n').length;
  return `self.teamModule = { lines: ${lines}, factory: ${factory}\n, instrumented: ${locator.instrumentedSource} };\n`;
}

/** Gives the worker's account of a fault the place and the hint that the command line would. */
function faultExplainer({ code, locator }: CompiledTeam): (fault: Blame, trace?: Trace) => Blame {
  const explain = explainer(code);
  return (fault, trace) => {
    const { kind, message } = explain(fault.kind, fault.message);
    return { kind, message: tidyMessage(trace ? locator.explain({ kind, message }, trace) : message) };
  };
}

async function playInNewWorker(
  script: string,
  batch: GameBatch,
  listener: Listener,
): Promise<Calling | undefined> {
  const sandbox = new Sandbox<GameBatch>(script + WORKER_SCRIPT);
  try {
    return await sandbox.ask(batch, listener);
  } finally {
    sandbox.close();
  }
}

export const playBuiltIn = (batch: GameBatch, listener: Listener): Promise<Calling | undefined> =>
  playInNewWorker('', batch, listener);

export async function playScript(
  source: string,
  batch: GameBatch,
  { signal, onGame }: Listener,
): Promise<Calling | undefined> {
  const team = await compileTeam(source);
  const explain = faultExplainer(team);
  let played = 0;
  function onPlayed({ result, ...rest }: Recording, trace?: Trace): void {
    const fixture = batch.fixtures[played++];
    const explained = (fault: Fault, trace?: Trace) =>
      fixture[fault.side] === MINE ? { ...fault, ...explain(fault, trace) } : fault;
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
    throw new CodeError(explain({ kind: 'crash', message: error.message }, error.trace).message);
  });
}
