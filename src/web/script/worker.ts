// The worker for built-in teams and a team in TypeScript. It plays one batch, and is then thrown away.
import { type EditorTeam, limitMs, playFixture, report } from '../sandbox/games.ts';
import { type GameBatch, type GameReport, MINE, type StudioFixture, timedOut } from '../sandbox/messages.ts';
import { ScriptEntrant, type TeamModule } from './entrant.ts';
import { prepareRealm } from './realm.ts';
import { TracedEditorTeam } from './traced-team.ts';

// Taken before the globals go. It is there whenever a fixture has the editor's team.
const { teamModule } = self as unknown as { teamModule: TeamModule };

const mine: EditorTeam = { enter: () => new ScriptEntrant(teamModule), hangsAfterMs: limitMs };

function playTraced(fixture: StudioFixture, { keep, search }: Omit<GameBatch, 'fixtures'>): GameReport {
  const team = new TracedEditorTeam(teamModule);
  return { ...playFixture(fixture, team, keep, search), trace: team.trace };
}

/** Whether the editor's team failed in a way that a second game will repeat. */
function failedRepeatably(fixture: StudioFixture, outcome: GameReport): boolean {
  if (outcome.kind === 'unloadable') return true;
  const { fault } = outcome.recording.result;
  return fault !== undefined && fault.kind !== 'timeout' && fixture[fault.side] === MINE;
}

self.onmessage = ({ data: { fixtures, keep, search: firstSearch } }: MessageEvent<GameBatch>) => {
  const tidyRealm = prepareRealm();
  let hasTraced = false;
  for (const [index, fixture] of fixtures.entries()) {
    const search = index === 0 ? firstSearch : undefined;
    let outcome =
      search?.traceFrom === undefined
        ? playFixture(fixture, mine, keep, search)
        : playTraced(fixture, { keep, search });
    tidyRealm();
    // Only a batch's first fault is shown, so only that one is traced.
    if (!hasTraced && !search && failedRepeatably(fixture, outcome)) {
      outcome = { ...outcome, trace: playTraced(fixture, { keep: 'result' }).trace };
      hasTraced = true;
      tidyRealm();
    }
    report(outcome);
    if (outcome.kind === 'unloadable') return;
    if (timedOut(outcome.recording)) break;
  }
  report({ kind: 'done' });
};
