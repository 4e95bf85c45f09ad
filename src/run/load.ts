// Loading a team is packing it, and then running its top-level code under the judge to learn what it declares.
import { cannotLoad, LoadError } from '../common/errors.ts';
import { type Failure, TeamFault } from '../game/fault.ts';
import { problemInParams } from '../game/params.ts';
import { printableLines, tidyName } from '../game/text.ts';
import type { Judge } from '../judge/judge.ts';
import { type Limits, settleLimits } from '../judge/limits.ts';
import { peek } from '../pack/folders.ts';
import { inCells } from '../pack/notebook/places.ts';
import { packTeam, withEncodingAdvice } from '../pack/pack.ts';
import { excerptFor } from '../pack/program/files.ts';
import { isFromNotebook } from '../pack/program/python-entry.ts';
import { spellTeam, type TeamArgument } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { removeAbandonedWorkFolders } from '../process/work-folder.ts';
import { withMissingExportPlaced } from '../runtime/script/missing-export.ts';
import { type JudgeOptions, judgeFor, using } from './runners.ts';

type Packer = (team: TeamArgument | string) => Promise<PackedTeam>;

const MOST_MISTAKES = 5;

async function warningsOfMistakes(
  { code }: PackedTeam,
  reported: readonly Failure[] = [],
): Promise<string[]> {
  const mistakes =
    code.kind === 'script'
      ? (await import('../runtime/script/mistakes.ts')).mistakesInScript(code)
      : reported.map((mistake) => (code.kind === 'program' ? inCells(mistake, code.files[0]) : mistake));
  return mistakes.slice(0, MOST_MISTAKES).map((mistake) => new TeamFault(mistake).message);
}

/** The team with the name and the parameters that it declares. Throws a `LoadError`. */
export async function nameTeam(
  team: PackedTeam,
  judge: Pick<Judge, 'teamInfo'>,
  limits: Limits,
): Promise<PackedTeam> {
  try {
    const { params, mistakes, ...info } = await judge.teamInfo(team.id, team.code, limits);
    const name = tidyName(info.name, team.name);
    // It plays all the same, since it may have meant something else by `params`.
    const problem = params && problemInParams(params);
    const warnings = [...team.warnings, ...(await warningsOfMistakes(team, mistakes))];
    if (problem) warnings.push(`in ${name}, ${problem}`);
    return { ...team, name, params, warnings };
  } catch (error) {
    if (!(error instanceof TeamFault)) throw withEncodingAdvice(error, team.misencoded);
    const { failure, message: reason } =
      team.code.kind === 'script'
        ? new TeamFault(withMissingExportPlaced(error.failure, peek(team.files[0])))
        : error;
    const message = team.lackingData ? `${reason}\n${printableLines(team.lackingData)}` : reason;
    // Rule 98 covers loading too: such a team enters, and forfeits its games. What a notebook runs is our choice.
    if ((failure.kind === 'timeout' || failure.kind === 'memory') && !isFromNotebook(team)) return team;
    const excerpt = team.code.kind === 'program' ? excerptFor(team.code, failure) : undefined;
    throw withEncodingAdvice(new LoadError(message, { failure, excerpt }), team.misencoded);
  }
}

/** The same under a judge of its own. */
export function loadPacked(team: PackedTeam, options: JudgeOptions): Promise<PackedTeam> {
  const limits = settleLimits(options.limits);
  return using(judgeFor([team], options), undefined, (judge) => nameTeam(team, judge, limits));
}

/** Text is read as a user typed it. Throws a `LoadError` that names the team and the cause. */
export async function loadTeam(
  team: TeamArgument | string,
  options: JudgeOptions = {},
  pack: Packer = packTeam,
): Promise<PackedTeam> {
  await removeAbandonedWorkFolders();
  try {
    return await loadPacked(await pack(team), options);
  } catch (error) {
    throw cannotLoad(typeof team === 'string' ? team : spellTeam(team), error);
  }
}

/** Loads teams side by side. If several fail, the error is that of the first in the list. */
export async function loadTeams(
  teams: readonly (TeamArgument | string)[],
  options: JudgeOptions = {},
  pack: Packer = packTeam,
): Promise<PackedTeam[]> {
  const outcomes = await Promise.allSettled(teams.map((team) => loadTeam(team, options, pack)));
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}
