import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { valuesInOrder } from '../../api/setup.ts';
import { cannotLoad, LoadError, UsageError } from '../../common/errors.ts';
import { openReplay } from '../../files/replays.ts';
import { writeReplay } from '../../formats/replay.ts';
import { checkShape, settingsShape, valuesSchema, wholeNumber } from '../../formats/shapes.ts';
import type { Listing } from '../../formats/studio-listing.ts';
import { type Settings, settle } from '../../game/options.ts';
import { assignmentsOf, type ValuesByTeam } from '../../game/params.ts';
import { SIDES, type Side } from '../../game/team.ts';
import { isBuiltIn, packBuiltIn } from '../../pack/built-in.ts';
import { readTeamArgument, spellBuiltIn } from '../../pack/team-argument.ts';
import type { PackedTeam } from '../../pack/team-code.ts';
import type { PlannedGame } from '../../run/jobs.ts';
import { loadPacked, loadTeam } from '../../run/load.ts';
import { withValues } from '../../run/params.ts';
import { type JudgeOptions, playOne } from '../../run/runners.ts';
import { runAnalysis } from '../../schedule/analyze.ts';
import { TeamFile } from './team-file.ts';

const fixtureSchema = z.object({
  west: z.string(),
  east: z.string(),
  ...settingsShape,
  params: z.optional(z.partialRecord(z.enum(SIDES), valuesSchema)),
});
const teamSchema = z.object({ team: z.string() });
const MOST_PAIRS = 500;
const comparisonSchema = z.extend(fixtureSchema, {
  games: wholeNumber(2, 2 * MOST_PAIRS).check(z.multipleOf(2)),
});

function checked<Shape>(schema: z.ZodMiniType<Shape>, request: unknown): Shape {
  const { data, problem } = checkShape(schema, request);
  if (!data) throw new UsageError(problem);
  return data;
}

/** All that was named on the command line. The page knows each thing by an id, and can ask for no other. */
export class Catalog {
  readonly #teams = new Map<string, TeamFile>();
  readonly #replays = new Map<string, string>();
  /** The ids of the teams, built-in ones too, in the order in which they were named. */
  readonly #named: string[] = [];
  readonly #settings: Settings;
  readonly #judging: JudgeOptions;
  #params: ValuesByTeam<Side> = {};

  constructor(settings: Settings, judging: JudgeOptions) {
    this.#settings = settings;
    this.#judging = judging;
  }

  /** Throws if there is no such thing. A team that is there but broken is kept, since a save may mend it. */
  async add(name: string): Promise<LoadError | undefined> {
    const argument = readTeamArgument(name);
    if (argument.kind === 'built-in') {
      this.#named.push(argument.id);
      return undefined;
    }
    if (/\.(json|html?)$/i.test(name)) {
      openReplay(name);
      this.#replays.set(`replay-${this.#replays.size + 1}`, name);
      return undefined;
    }
    if (!existsSync(name)) await loadTeam(name);
    const id = `file-${this.#teams.size + 1}`;
    const file = new TeamFile(name);
    this.#teams.set(id, file);
    this.#named.push(id);
    const { team } = await file.read();
    return team instanceof LoadError ? team : undefined;
  }

  /** For the first two teams that were added. One that is broken has its values checked when it plays. */
  async setValues(params: ValuesByTeam | undefined): Promise<void> {
    if (!params) return;
    const ids = this.#named.slice(0, SIDES.length);
    if (ids.length === 0) throw new UsageError('--set needs a team: name one to gridsoccer studio');
    const typed = ids.map((id) => this.#teams.get(id)?.path ?? spellBuiltIn(id));
    for (const [place, values] of valuesInOrder(params, typed, SIDES).entries()) {
      this.#params = { ...this.#params, [SIDES[place]]: values };
      try {
        withValues(await this.#load(ids[place]), values);
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
      }
    }
  }

  get teamPaths(): string[] {
    return Array.from(this.#teams.values(), ({ path }) => path);
  }

  async listing(): Promise<Listing> {
    const teams = Array.from(this.#teams, async ([id, file]) => ({
      id,
      path: file.path,
      // Under other limits the same files may play another game.
      revision: `${(await file.read()).revision} ${JSON.stringify(this.#judging)}`,
    }));
    const replays = Array.from(this.#replays, ([id, path]) => ({ id, path }));
    const [west, east] = this.#named;
    const draw = SIDES.find((_, place) => this.#teams.has(this.#named[place]));
    const set = assignmentsOf(this.#params);
    const start = { ...this.#settings, west, east, draw, set, replay: west ? undefined : replays[0]?.id };
    return { teams: await Promise.all(teams), replays, start };
  }

  /** The text of a replay, as it is on disk now. */
  replay(id: string): string | undefined {
    const path = this.#replays.get(id);
    return path && writeReplay(openReplay(path).recording);
  }

  /** Plays a game as `gridsoccer play` does, and returns the text of its replay. */
  async play(request: unknown, signal: AbortSignal): Promise<string> {
    const game = await this.#plan(checked(fixtureSchema, request));
    return writeReplay(await playOne(game, 'notes', { ...this.#judging, signal }));
  }

  /** Returns the JSON of a `TeamInfo`. */
  async teamInfo(request: unknown): Promise<string> {
    const { name, params } = await this.#load(checked(teamSchema, request).team);
    return JSON.stringify({ name, params });
  }

  /** Plays the games of `gridsoccer compare WEST EAST`. Returns the JSON of a `TallyReport` with its `analysis`. */
  async compare(request: unknown, signal: AbortSignal): Promise<string> {
    const { games, ...fixture } = checked(comparisonSchema, request);
    const { west, east, settings } = await this.#plan(fixture);
    const options = { ...settings, ...this.#judging, games, signal, maps: true };
    const { tally, measured } = await runAnalysis(west, east, options);
    return JSON.stringify({ ...tally.report, analysis: measured.report });
  }

  async #plan(fixture: z.infer<typeof fixtureSchema>): Promise<PlannedGame> {
    const load = async (side: Side) => withValues(await this.#load(fixture[side]), fixture.params?.[side]);
    return { settings: settle(fixture), west: await load('west'), east: await load('east') };
  }

  async #load(id: string): Promise<PackedTeam> {
    if (isBuiltIn(id)) return packBuiltIn(id);
    const file = this.#teams.get(id);
    if (!file) throw new UsageError('only built-in teams and those named to gridsoccer studio can play');
    const { team } = await file.read();
    if (team instanceof LoadError) throw team;
    return loadPacked(team, this.#judging).catch((error) => {
      throw cannotLoad(file.path, error);
    });
  }
}
