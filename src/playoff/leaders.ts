// The teams of a league's or a tournament's folder, under the ids and names that it has published.
// The folder is only read, so whatever runs in it may go on.
import { createReadStream, existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { CsvError, parse } from 'csv-parse';
import { UsageError } from '../common/errors.ts';
import { PRIVATE } from '../entries/aliases.ts';
import { readLeagueEntries } from '../entries/downloads/league.ts';
import { packHandedIn } from '../entries/handed-in.ts';
import { CLASS_JOURNALS, JOURNAL } from '../formats/journal.ts';
import { parseJson } from '../formats/json.ts';
import type { ParamValues } from '../game/team.ts';
import { GAMES_TO_PLACE } from '../ladder/rounds.ts';
import { readLeagueStandings } from '../league/standings-file.ts';
import { isFile } from '../pack/folders.ts';
import { packTeam } from '../pack/pack.ts';
import { readTeamArgument } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { TOURNAMENT_FILES } from '../results/folder.ts';
import { type PlayedTeam, readPlayedTeams } from '../results/played-teams.ts';
import { westInCommand } from '../run/replay-command.ts';
import type { Terms } from '../schedule/terms.ts';

export interface Leader {
  readonly id: string;
  readonly name: string;
  readonly rank: number;
  /** What to warn of if it plays. */
  readonly doubts?: readonly string[];
  pack(): Promise<{ team: PackedTeam; values?: ParamValues }>;
}

export interface Leaders {
  readonly terms: Omit<Terms, 'seed'>;
  /** The best first, without those that are disqualified. */
  readonly ranked: readonly Leader[];
}

function leagueLeaders(folder: string): Leaders | undefined {
  const league = readLeagueEntries(folder);
  if (!league) return undefined;
  const table = readLeagueStandings(folder);
  if (!table) throw new UsageError(`${folder} has no standings yet. Start its league, which writes them.`);
  const ranked = table.standings.flatMap(({ alias: id, name, rank, games }): Leader | [] => {
    const { file, isDisqualified, isChecking } = league.entries.find(({ alias }) => alias === id) ?? {};
    if (!file || isDisqualified) return [];
    const doubts = [
      ...(games < GAMES_TO_PLACE ? [`its seed rests on only ${games} games`] : []),
      ...(isChecking ? ['a newer upload awaits its check, so the version before it plays'] : []),
    ];
    return {
      id,
      name,
      rank,
      doubts,
      pack: async () => ({ team: await packHandedIn(join(folder, file), '') }),
    };
  });
  return { terms: table.terms, ranked };
}

/** Our writer puts a quote before text that a spreadsheet would take for a formula. */
const asWritten = (cell: string) => cell.replace(/^'(?=[=+\-@\t\r])/, '');

async function* rowsOf(path: string, needed: readonly string[]): AsyncGenerator<Record<string, string>> {
  const refusal = (reason: string) =>
    new UsageError(`cannot read ${path}: ${reason}. Run the tournament again, which writes it anew.`);
  if (!isFile(path)) throw refusal('there is no such file');
  function columns(titles: string[]): string[] {
    const lacking = needed.find((title) => !titles.includes(title));
    if (lacking) throw refusal(`it has no column ${lacking}`);
    return titles;
  }
  const file = createReadStream(path);
  const parser = file.pipe(parse({ bom: true, columns, skip_empty_lines: true, cast: asWritten }));
  file.on('error', (error) => parser.destroy(refusal(error.message)));
  try {
    yield* parser;
  } catch (error) {
    throw error instanceof CsvError ? refusal(error.message) : error;
  } finally {
    file.destroy();
  }
}

async function tournamentTerms(folder: string): Promise<Terms> {
  const { format, version, headerSchema } = CLASS_JOURNALS.tournament;
  const file = isFile(join(folder, JOURNAL)) ? await open(join(folder, JOURNAL)) : undefined;
  const { value: line = '' } = (await file?.readLines()[Symbol.asyncIterator]().next()) ?? {};
  await file?.close();
  const header = parseJson(line.trim()) as { format?: string; version: number } | null | undefined;
  const { data } = headerSchema.safeParse(header);
  if (header?.format === format && header.version > version)
    throw new UsageError(`${folder} was written by a later gridsoccer`);
  if (header?.format === format && data) return data;
  const what = existsSync(folder) ? "is neither a league's folder nor a tournament's" : 'does not exist';
  throw new UsageError(`${folder} ${what}. Give the folder of \`league\`, or the --out of \`tournament\`.`);
}

/** A folder of 0.1 tells how a team was played only by its games' commands. */
async function fromCommands(folder: string, id: string): Promise<PlayedTeam | undefined> {
  const lists = [PRIVATE.games, TOURNAMENT_FILES.games].filter(
    (list) => list !== PRIVATE.games || isFile(join(folder, list)),
  );
  for (const list of lists) {
    for await (const { west, westAlias, command } of rowsOf(join(folder, list), ['west', 'command'])) {
      if ((westAlias || west) !== id || !command) continue;
      const { typed, values } = westInCommand(command);
      return { id, copy: typed, values };
    }
  }
  return undefined;
}

async function packAsPlayed(folder: string, id: string): ReturnType<Leader['pack']> {
  const played = readPlayedTeams(folder)?.find((team) => team.id === id) ?? (await fromCommands(folder, id));
  if (!played)
    throw new UsageError(
      `${folder} does not say how it was played. Run the tournament again, or leave it out with --without.`,
    );
  const { copy, values } = played;
  const argument = readTeamArgument(copy, folder);
  return { team: await packTeam(argument.kind === 'path' ? join(folder, copy) : argument), values };
}

export async function readLeaders(folder: string): Promise<Leaders> {
  const league = leagueLeaders(folder);
  if (league) return league;
  const terms = await tournamentTerms(folder);
  const ranked: Leader[] = [];
  const path = join(folder, TOURNAMENT_FILES.standings);
  for await (const { id, name, rank, status } of rowsOf(path, ['rank', 'id', 'name', 'status']))
    if (status === 'ranked')
      ranked.push({ id, name, rank: Number(rank), pack: () => packAsPlayed(folder, id) });
  // A spreadsheet may have sorted the rows.
  return { terms, ranked: ranked.sort((a, b) => a.rank - b.rank) };
}
