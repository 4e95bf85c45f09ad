// What anybody may see of a league. Each value is built from a list of allowed fields, and none is copied whole.
import { byText } from '../common/names.ts';
import type { Student } from '../entries/downloads/students.ts';
import { MS_IN } from '../files/times.ts';
import type { Fault } from '../game/fault.ts';
import type { GameOutcome } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import type { Ladder } from '../ladder/ladder.ts';
import { publicFault } from '../privacy/sentences.ts';
import { nameCheck } from '../privacy/team-names.ts';
import { RequestRefusal } from './refusal.ts';
import type { GameRow, LadderRow, LadderTable, LeagueSummary, PublicTeam, TeamView } from './routes.ts';
import type { StoredGame } from './store/games.ts';
import { type LeagueStudent, type LeagueTeam, oncePerSnapshot, readStudents } from './store/snapshot.ts';
import type { LeagueStore } from './store/store.ts';
import type { StoredVersion } from './store/uploads.ts';

const RECENT_GAMES = 12;
const FEATURED = { among: 100, forMs: 2 * MS_IN.minute };

/** Who is asking. A visitor has no link. */
export type Requester =
  { readonly role: 'visitor' | 'instructor' } | { readonly role: 'student'; readonly student: LeagueStudent };

const asStudent = ({ id, name, email, place }: LeagueStudent): Student => {
  return { id, name, email: email ?? undefined, row: place ?? undefined, late: false };
};

export class PublicViews {
  readonly #store: LeagueStore;
  readonly #ladder: Ladder;
  readonly #versions = new Map<number, StoredVersion>();
  #featured: { readonly game: StoredGame; readonly until: number } | undefined;

  /** The tournament's rule for names, against all who have ever been in the class. */
  readonly #teams = oncePerSnapshot(({ teams }) => {
    const students = readStudents(this.#store.database);
    const mayBeShown = nameCheck(students.map(asStudent), { showNames: false, roster: { students } });
    const nameOf = ({ alias, active, builtIn, members }: LeagueTeam) => {
      const { name } = active ? this.#version(active.version) : { name: alias };
      return builtIn || mayBeShown({ label: alias, team: { name }, students: members.map(asStudent) })
        ? name
        : alias;
    };
    return new Map(
      [...teams].map(([id, team]) => [id, { alias: team.alias, name: team.givenName ?? nameOf(team) }]),
    );
  });

  constructor(store: LeagueStore, ladder: Ladder) {
    this.#store = store;
    this.#ladder = ladder;
  }

  team(id: number): PublicTeam {
    return this.#teams(this.#store.snapshot).get(id) as PublicTeam;
  }

  /** One that has never had a version is known only to its members and the instructor. */
  teamCalled(alias: string, requester: Requester): LeagueTeam {
    const team = [...this.#store.snapshot.teams.values()].find((each) => each.alias === alias);
    if (
      team &&
      (team.active || this.#owns(requester, team.id) || this.#store.uploads.versionsOf(team.id).length > 0)
    )
      return team;
    throw new RequestRefusal('notFound', 'no team has that alias');
  }

  /** Whether the requester may read this side's notes, and its faults in its own words. */
  ownsSide(requester: Requester, game: StoredGame, side: Side): boolean {
    return this.#owns(requester, this.#version(game[side]).team);
  }

  outcome(game: StoredGame, requester: Requester): GameOutcome {
    const { score, winner, ending, ticks, fault, gameOverFaults } = game;
    const told = (each: Fault) => (this.ownsSide(requester, game, each.side) ? each : publicFault(each));
    return {
      score,
      winner,
      ending,
      ticks,
      fault: fault && told(fault),
      gameOverFaults: gameOverFaults?.map(told),
    };
  }

  game(game: StoredGame, requester: Requester): GameRow {
    const [west, east] = [game.west, game.east]
      .map((id) => this.#version(id))
      .map(({ team, number }) => ({ ...this.team(team), version: number }));
    return { id: game.id, at: game.at, rated: game.rated, west, east, ...this.outcome(game, requester) };
  }

  table(): LadderTable {
    const rows = this.#ladder.standings().map((standing) => {
      const {
        team,
        version,
        rating,
        interval,
        games,
        wins,
        draws,
        losses,
        rank,
        placing: isPlacing,
      } = standing;
      const { number } = this.#version(version);
      const row: LadderRow = {
        ...this.team(team),
        rating,
        interval,
        games,
        wins,
        draws,
        losses,
        version: number,
        isPlacing,
      };
      return { row, rank, isLandmark: this.#store.team(team).builtIn !== null };
    });
    // Teams' ids are in the order of the roster, so they must not break a tie.
    rows.sort(({ row: a }, { row: b }) => b.rating - a.rating || byText(a.alias, b.alias));
    return {
      standings: rows.filter(({ isLandmark }) => !isLandmark).map(({ row, rank }) => ({ rank, ...row })),
      landmarks: rows.filter(({ isLandmark }) => isLandmark).map(({ row }) => row),
    };
  }

  teamView({ id, alias }: LeagueTeam): TeamView {
    const { standings, landmarks } = this.table();
    const history = this.#ladder
      .history(id)
      .map(({ at, version, rating, interval, wins, draws, losses, cause }) => {
        const { number } = this.#version(version);
        return { at, version: number, rating, interval, games: wins + draws + losses, cause };
      });
    const standing = [...standings, ...landmarks].find((row) => row.alias === alias) ?? null;
    return { ...this.team(id), standing, history };
  }

  summary(requester: Requester): LeagueSummary {
    const { settings, games } = this.#store;
    const { title, deadline = null, terms } = settings;
    const featured = this.#featuredGame();
    return {
      ...{ title, deadline, now: Date.now() },
      ...{ rules: terms.rules, kickerFollows: terms.kickerFollows, points: terms.points },
      state: this.#ladder.state,
      games: games.count,
      recent: games.latest(RECENT_GAMES).map((game) => this.game(game, requester)),
      featured: featured ? this.game(featured, requester) : null,
    };
  }

  /** A version never changes, and the ladder's page would otherwise make a query for each team. */
  #version(id: number): StoredVersion {
    const version = this.#versions.get(id) ?? this.#store.uploads.version(id);
    this.#versions.set(id, version);
    return version;
  }

  #owns(requester: Requester, team: number): boolean {
    return requester.role === 'student' ? requester.student.team === team : requester.role === 'instructor';
  }

  /** Everybody is shown one game, so that it is played again only once. */
  #featuredGame(): StoredGame | undefined {
    const now = performance.now();
    if (this.#featured && now < this.#featured.until) return this.#featured.game;
    const marginOf = ({ score }: StoredGame) => Math.abs(score.west - score.east);
    const landmarksIn = ({ west, east }: StoredGame) =>
      [west, east].filter((id) => this.#version(id).upload === null).length;
    const [game] = this.#store.games
      .latest(FEATURED.among)
      .filter(({ ending, id }) => ending === 'points' && id !== this.#featured?.game.id)
      .sort((a, b) => landmarksIn(a) - landmarksIn(b) || marginOf(a) - marginOf(b));
    if (game) this.#featured = { game, until: now + FEATURED.forMs };
    return this.#featured?.game;
  }
}
