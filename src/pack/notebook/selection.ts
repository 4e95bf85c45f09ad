// Which of a notebook's statements make its team. The others play games, draw plots and try things out.
import { type NameUse, namesIn } from './names.ts';

/** The package's functions that start the engine, which a judged team cannot. */
export const PLAYING = 'play_game compare gauntlet tournament grade check analyze tune read_replay'.split(
  ' ',
);
const NEEDS_A_PERSON = ['input', 'get_ipython', 'display'];
const NOTEBOOK_MODULES = /^(google\.colab|IPython|ipywidgets)\b/;
const ALWAYS_RUN = /^(sys\.path\b|setattr\(|from __future__\b|from \S+ import \*)/;
/** These find classes and functions that the code does not name. */
const FINDS_BY_NAME = /\b((pickle|dill|joblib|torch)\.loads?|globals|eval)\(/;
/** Following calls takes time by the square of a notebook's length. */
const MOST_STEPS = 2_000_000;
const CONSTANT = /^\w+ *(:[^=\n]+)?= *(-?[\d._e]+|True|False|None|"[^"\n]*"|'[^'\n]*') *(#.*)?(\n|$)/;

export interface CellStatement {
  readonly code: string;
}

type Analysed<Statement> = Statement & { readonly names: NameUse };

export interface Selection<Statement> {
  readonly kept: ReadonlySet<Statement>;
  /** The global names that the kept statements read. */
  readonly needed: ReadonlySet<string>;
  /** Whether any statement can run only in a notebook. */
  readonly isInteractive: boolean;
  /** Such a statement that sets what the team reads, so that the team would not be the same without it. */
  readonly missed?: { readonly statement: Statement; readonly name: string };
}

function teamClassesIn<Statement extends Analysed<CellStatement>>(all: readonly Statement[]): Statement[] {
  const teams = new Set(['Team']);
  const factories = new Set<string>();
  return all.filter(({ code, names }) => {
    const [, bases] = /^[ \t]*class\s+\w+\s*\(([^)]{0,300})/m.exec(code) ?? [];
    const [, called = ''] = /^\w+ *= *(\w+)\(/.exec(code) ?? [];
    const isTeam = bases?.split(/\W+/).some((base) => teams.has(base)) || (bases && /\bdef act\b/.test(code));
    if (isTeam) for (const name of names.defines) (code.startsWith('def') ? factories : teams).add(name);
    return isTeam || factories.has(called);
  });
}

/** What running each statement reads and changes, with the functions and methods that it may call. */
function effectsOf<Statement extends Analysed<CellStatement>>(all: Statement[], teams: Set<Statement>) {
  /** By a function's or a class's name, or that of an instance. */
  const definitions = new Map<string, Statement>();
  const interactiveNames = new Set([...PLAYING, ...NEEDS_A_PERSON]);
  let steps = 0;
  return all.map((statement) => {
    const { names, code } = statement;
    const [reads, changes] = [new Set(names.reads), new Set([...names.binds, ...names.changes])];
    const usedTeams: Statement[] = [];
    for (const name of reads) {
      const definition = definitions.get(name);
      steps += 1 + (definition ? definition.names.laterReads.size + definition.names.laterChanges.size : 0);
      if (steps > MOST_STEPS) throw new RangeError('too many steps');
      if (definition && teams.has(definition)) usedTeams.push(definition);
      else {
        for (const read of definition?.names.laterReads ?? []) reads.add(read);
        for (const changed of definition?.names.laterChanges ?? []) changes.add(changed);
      }
    }
    const isInteractive =
      !teams.has(statement) &&
      ([...reads].some((name) => interactiveNames.has(name)) ||
        [...names.imports.values()].some((module) => NOTEBOOK_MODULES.test(module)));
    // What a team changes as it plays is no part of it, since each judged game starts afresh.
    for (const team of isInteractive ? [] : usedTeams)
      for (const name of team.names.laterChanges) changes.add(name);

    for (const name of names.defines) definitions.set(name, statement);
    const [, instance, called = ''] = /^(\w+) *= *(\w+)\(/.exec(code) ?? [];
    const made = definitions.get(called);
    if (made && !made.code.startsWith('def')) definitions.set(instance, made);
    for (const name of names.binds) {
      const [top, member] = names.imports.get(name)?.split('.') ?? [];
      if (isInteractive || (top === 'gridsoccer' && PLAYING.includes(member))) interactiveNames.add(name);
      else interactiveNames.delete(name);
      if (top === 'gridsoccer') for (const each of PLAYING) interactiveNames.add(`${name}.${each}`);
    }
    return { statement, reads, changes, isInteractive };
  });
}

/**
 * The team's classes, and every statement that sets or may change something that they read, and so on.
 * Throws a `RangeError` for code that is too deep or too intricate to follow.
 */
export function selectStatements<Statement extends CellStatement>(
  statements: readonly Statement[],
): Selection<Statement> {
  const all = statements.map((original) => ({
    code: original.code,
    names: namesIn(original.code),
    original,
  }));
  const teams = new Set(teamClassesIn(all));
  const effects = effectsOf(all, teams);
  const assigned = all.flatMap(({ code, names: { binds, imports, defines } }) =>
    CONSTANT.test(code) ? [] : [...binds].filter((name) => !imports.has(name) && !defines.has(name)),
  );
  // `train(table)` may fill the table, and one `open` may write what another reads.
  const mutable = new Set([...assigned, 'open']);
  const affecting = new Map<string, typeof all>();
  for (const { statement, reads, changes } of effects.filter(({ isInteractive }) => !isInteractive)) {
    for (const name of [...changes, ...[...reads].filter((read) => mutable.has(read))]) {
      if (!affecting.has(name)) affecting.set(name, []);
      affecting.get(name)?.push(statement);
    }
  }

  const runnable = effects.flatMap(({ statement, isInteractive }) => (isInteractive ? [] : statement));
  // With no team, the rest is kept, so that Python says what is wrong.
  const kept = new Set([
    ...teams,
    ...runnable.filter(({ code }) => teams.size === 0 || ALWAYS_RUN.test(code)),
  ]);
  const needed = new Set<string>();
  let findsByName = false;
  for (const { code, names } of kept) {
    for (const name of [...names.reads, ...names.laterReads, ...names.defines]) {
      if (needed.has(name)) continue;
      needed.add(name);
      for (const statement of affecting.get(name) ?? []) kept.add(statement);
    }
    if (findsByName || !FINDS_BY_NAME.test(code)) continue;
    findsByName = true;
    for (const statement of runnable) if (statement.names.defines.size > 0) kept.add(statement);
  }

  const interactive = effects.filter(({ isInteractive }) => isInteractive);
  const imported = new Set(runnable.flatMap(({ names }) => [...names.imports.keys()]));
  const teamNames = [...teams].flatMap(({ names }) => [...names.defines]);
  // A loop's counter is needed only by its own loop, whatever else has the same name.
  const readByTeam = [...kept].flatMap(({ names }) => [
    ...names.laterReads,
    ...[...names.reads].filter((name) => !names.binds.has(name)),
  ]);
  const relied = new Set([...teamNames, ...readByTeam].filter((name) => !imported.has(name)));
  const [missed] = interactive.flatMap(({ statement, changes }) =>
    [...changes].flatMap((name) => (relied.has(name) ? { statement: statement.original, name } : [])),
  );
  return {
    kept: new Set([...kept].map(({ original }) => original)),
    needed,
    isInteractive: interactive.length > 0,
    missed,
  };
}
