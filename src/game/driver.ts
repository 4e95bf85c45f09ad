import { hintForAnswer } from './action-hint.ts';
import { seededRandom } from './chance.ts';
import { actionCode, Code } from './directions.ts';
import { failureOfThrown, TeamFault } from './fault.ts';
import { FIELDS } from './field.ts';
import type { Briefing, Hook } from './match.ts';
import { NO_NOTES, type Notebook } from './notebook.ts';
import { declaredParams, type TeamInfo, valuesOf } from './params.ts';
import type { Players, Team, View } from './team.ts';
import { describeValue } from './text.ts';
import { LazyView, type Senses } from './view.ts';

/** A team as the game loop sees it, however it is run. Each method throws a `TeamFault` if the team fails. */
export interface Driver {
  /** Starts a new game. There is a notebook only when someone is recording. */
  create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): void;
  hook(name: Hook): void;
  /** Returns the code of the action of the player on turn. */
  act(): number;
}

/** A driver that can also load its team without playing. */
export interface NamedDriver extends Driver {
  /** Runs the team's top-level code and returns its name and parameters. Throws a `TeamFault`. */
  teamInfo(): TeamInfo;
}

/** The same for a team whose answers must be waited for. */
export type AsyncDriver = {
  [Call in keyof Driver]: (...given: Parameters<Driver[Call]>) => Promise<ReturnType<Driver[Call]>>;
};

/** Makes a fault of what a team threw. Runtimes that know the team's source add the file and line. */
export type Explain = (thrown: unknown) => TeamFault;
const plainCrash: Explain = (thrown) => new TeamFault(failureOfThrown(thrown));

/** What `create` is given, apart from a team's parameters. */
export function setupOf({ rules, kickerFollows, points, seed }: Briefing, notebook?: Notebook) {
  const { log, draw } = notebook ?? NO_NOTES;
  return { rules, kickerFollows, points, field: FIELDS[rules], random: seededRandom(seed), log, draw };
}

/** Calls a team that is an object in this realm. It is asked for afresh each game. */
export class DirectDriver implements Driver {
  readonly #makeTeam: (briefing: Briefing, log: Notebook['log']) => Team;
  readonly #explain: Explain;
  #players: Players | undefined;
  #view: View | undefined;

  constructor(makeTeam: (briefing: Briefing, log: Notebook['log']) => Team, explain: Explain = plainCrash) {
    this.#makeTeam = makeTeam;
    this.#explain = explain;
  }

  create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): void {
    const setup = setupOf(briefing, notebook);
    this.#view = new LazyView(senses, setup.field);
    this.#players = undefined;
    try {
      const team = this.#makeTeam(briefing, setup.log);
      const params = declaredParams(team);
      this.#players = team.create(params ? { ...setup, params: valuesOf(params, briefing.values) } : setup);
      if (typeof this.#players?.act === 'function') return;
    } catch (thrown) {
      throw this.#explain(thrown);
    }
    throw new TeamFault({ kind: 'crash', cause: 'no-players', words: describeValue(this.#players) });
  }

  hook(name: Hook): void {
    const players = this.#players;
    // Let go of the team's memory, which must not count against the next game.
    if (name === 'gameOver') this.#players = undefined;
    try {
      players?.[name]?.();
    } catch (thrown) {
      throw this.#explain(thrown);
    }
  }

  act(): number {
    let action: unknown;
    try {
      action = (this.#players as Players).act(this.#view as View);
    } catch (thrown) {
      throw this.#explain(thrown);
    }
    const code = actionCode(action);
    if (code === Code.None) throw notAnAction(action);
    return code;
  }
}

export function notAnAction(answer: unknown): TeamFault {
  // An async act that throws would otherwise take the whole process down later.
  if (answer instanceof Promise) answer.catch(() => {});
  return new TeamFault({
    kind: 'invalid-action',
    cause: 'not-an-action',
    words: describeValue(answer),
    hint: hintForAnswer(answer),
  });
}
