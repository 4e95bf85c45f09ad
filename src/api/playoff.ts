// A knockout among a folder's leaders, and its page.
import { join } from 'node:path';
import { cannotLoad, MissingProgramError, UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { checkOutput, writeOutput } from '../files/output.ts';
import { type Finalist, type PlayoffRound, TIE_BREAK } from '../formats/playoff.ts';
import { OptionError, type Settings, settle } from '../game/options.ts';
import { printable } from '../game/text.ts';
import { type Limits, settleLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { visibleName } from '../pages/site/team-names.ts';
import { playoffPage } from '../pages/viewer.ts';
import { playKnockout } from '../playoff/knockout.ts';
import { type Leader, readLeaders } from '../playoff/leaders.ts';
import { isUnconfined } from '../run/isolation.ts';
import { loadPacked } from '../run/load.ts';
import { withValues } from '../run/params.ts';
import { runnerFor, using } from '../run/runners.ts';
import { type PLAYOFF, PLAYOFF_DEFAULTS } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import type { OperationCaller } from './setup.ts';

type PlayoffAsked = OptionsOf<typeof PLAYOFF>;

/** Each is shown, and kept in the page. */
const MOST_GAMES = 20;

export interface PlayoffResult extends Settings {
  readonly rounds: readonly PlayoffRound[];
  readonly winner: Pick<Finalist, 'id' | 'name'>;
  readonly tieBreak: string;
  /** The path of the page. */
  readonly page: string;
}

function chooseFinalists(ranked: readonly Leader[], asked: PlayoffAsked, caller: OperationCaller): Leader[] {
  const { top = PLAYOFF_DEFAULTS.top, without = [] } = asked;
  const ids = ranked.map(({ id }) => id);
  const unknown = without.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new OptionError(
      'without',
      `names ${printable(unknown)}, which is no ranked team's id.${suggestion(unknown, ids)}`,
    );
  const left = ranked.filter(({ id }) => !without.includes(id));
  if (left.length < 2)
    throw new UsageError(
      `a playoff needs two ranked teams, and there ${left.length === 1 ? 'is one' : 'are none'}`,
    );
  if (asked.top !== undefined && left.length < top)
    caller.warn(`only ${left.length} teams are ranked, so all play`);
  const finalists = left.slice(0, top);
  if (left[top]?.rank === finalists.at(-1)?.rank) {
    const tied = left.filter(({ rank }) => rank === left[top].rank).map(({ id }) => printable(id));
    caller.warn(
      `${tied.join(', ')} are tied for the last place, which goes by the order of the standings. To choose, change --top or give --without.`,
    );
  }
  for (const { id, doubts = [] } of finalists)
    for (const doubt of doubts) caller.warn(`${printable(id)}: ${doubt}`);
  return finalists;
}

async function load({ id, pack }: Leader, limits: Limits, trust: boolean | undefined) {
  try {
    const { team, values } = await pack();
    if (!trust && isUnconfined(team))
      throw new MissingProgramError('only bubblewrap can confine it. Get that working, or give --trust.');
    return withValues(await loadPacked(team, { limits }), values);
  } catch (error) {
    throw cannotLoad(printable(id), error);
  }
}

export async function runPlayoff(
  folder: string,
  options: PlayoffAsked,
  caller: OperationCaller,
): Promise<PlayoffResult> {
  const { games = PLAYOFF_DEFAULTS.games, title = PLAYOFF_DEFAULTS.title, signal } = options;
  if (games > MOST_GAMES) throw new OptionError('games', `must be at most ${MOST_GAMES} in a playoff`);
  const page = join(options.out, 'index.html');
  checkOutput(page, 'playoff');
  const { terms: kept, ranked } = await readLeaders(folder);
  const { rules = kept.rules, points = kept.points, seed } = options;
  const { kickerFollows = rules === kept.rules && kept.kickerFollows } = options;
  const settings = settle({ rules, kickerFollows, points, seed });
  const limits = settleLimits({ ...kept.limits, ...options.limits });

  const teams = new Map<Finalist, PackedTeam>();
  for (const [place, leader] of chooseFinalists(ranked, options, caller).entries()) {
    signal?.throwIfAborted();
    const finalist: Finalist = { id: leader.id, name: visibleName({ team: leader }), seed: place + 1 };
    teams.set(finalist, await load(leader, limits, options.trust));
  }
  // As in a tournament, trust never lifts the limits.
  const runner = runnerFor([], { ...options, trust: false, queueListener: caller });
  const { rounds, replays, winner } = await using(runner, signal, () =>
    playKnockout(teams, { ...settings, limits, games }, runner, options.onProgress),
  );
  writeOutput(page, playoffPage({ title, rounds, replays }));
  return { ...settings, rounds, winner: { id: winner.id, name: winner.name }, tieBreak: TIE_BREAK, page };
}
