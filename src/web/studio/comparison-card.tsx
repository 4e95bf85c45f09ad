import { builtInTeam } from '../../pack/built-in.ts';
import type { Verdict } from '../../stats/pairs.ts';
import type { SidedGame, Summary } from '../../stats/tally.ts';
import { Button } from '../ui/button.tsx';
import { FAULT_WORDS } from '../watch/words.ts';
import { COMPARED_GAMES, type Comparison } from './comparison.ts';
import type { Studio } from './state.ts';

const VERDICTS: Readonly<Record<Verdict, string>> = {
  better: 'Better than',
  worse: 'Worse than',
  undecided: 'Too close to call against',
};

const percent = (rate: number) => `${Math.round(rate * 100)}%`;

function WinRate({ summary }: { summary: Summary }) {
  const { winRate, interval, wins, losses, draws, games } = summary;
  const [low, high] = interval;
  return (
    <div class={`win-rate ${summary.verdict}`}>
      <output aria-label="Win rate" aria-live="off">
        {percent(winRate)}
      </output>
      <div class="interval" style={{ '--low': low, '--high': high, '--rate': winRate }} />
      <p class="faint">
        {`Won ${wins}, lost ${losses} and drew ${draws} of ${games}. The 95% interval is ${percent(low)} to ${percent(high)}.`}
      </p>
    </div>
  );
}

function headline({ opponent, running, summary }: Comparison): string {
  const { name } = builtInTeam(opponent);
  if (running.value) return `Playing ${COMPARED_GAMES} games against ${name}…`;
  const finished = summary.value?.games === COMPARED_GAMES ? summary.value : undefined;
  return `${finished ? VERDICTS[finished.verdict] : 'Stopped early against'} ${name}`;
}

export function ComparisonCard({ studio, comparison }: { studio: Studio; comparison: Comparison }) {
  const { running, summary, worstLoss, faulty, team } = comparison;
  const fault = faulty.value?.result.fault;
  const current = studio.draft.shows(team);
  const watch = (label: string, game: SidedGame | undefined) =>
    game &&
    current && <Button icon="play" label={label} onClick={() => studio.choose(comparison.fixtureOf(game))} />;
  return (
    <section class="comparison" aria-label="Comparison" aria-busy={running.value}>
      <header>
        <h2 aria-live="polite">{headline(comparison)}</h2>
        <Button
          icon="close"
          label={running.value ? 'Stop the comparison' : 'Close the comparison'}
          look="icon"
          onClick={() => studio.endComparison()}
        />
      </header>
      {summary.value && <WinRate summary={summary.value} />}
      {fault && (
        <p class="forfeits">{`Your team forfeited for ${FAULT_WORDS[fault.kind]}: ${fault.message}`}</p>
      )}
      <footer>
        {!running.value &&
          (fault ? watch('Watch the forfeit', faulty.value) : watch('Watch the worst loss', worstLoss.value))}
        {!current && <p class="faint">You have changed the team since.</p>}
      </footer>
    </section>
  );
}
