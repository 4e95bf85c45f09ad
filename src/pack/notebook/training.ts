// Whether a statement that is not run could have changed what a notebook's team keeps from game to game.
import { mapBy } from '../../common/group.ts';
import { type CellStatement, PLAYING, type Selection } from './selection.ts';
import { sharingIn } from './sharing.ts';

/** It is run in a notebook, and passed over in a module. */
const MAIN_GUARD = /^if\b.*\b__name__\b/;
const WAYS_TO_A_CLASS = ['type()', '__class__', 'globals()'];

/** Each name that can be reached from the first ones, with the value of the one that it was reached from. */
function spread(first: Iterable<[string, string]>, steps: readonly [string, string][]): Map<string, string> {
  const reached = new Map(first);
  const stepsFrom = mapBy(steps, ([from]) => [from]);
  for (const [name, value] of reached)
    for (const [, next] of stepsFrom.get(name) ?? []) if (!reached.has(next)) reached.set(next, value);
  return reached;
}

/** The first such statement, and the name of what it may change. `helpers` is the code of the team's other modules. */
export function findTraining<Statement extends CellStatement>(
  statements: readonly Statement[],
  { kept, needed }: Selection<Statement>,
  helpers: readonly string[],
): { statement: Statement; name: string } | undefined {
  const own = statements.map((statement, at) => ({
    statement,
    isRun: kept.has(statement) && !MAIN_GUARD.test(statement.code),
    ...sharingIn(statement.code, `#${at}`),
  }));
  const imported = helpers.map((code) => sharingIn(code, '#'));
  const all = [...own, ...imported];
  const globals = [...needed, ...imported.flatMap((each) => each.globals)];
  const state = [
    ...own.flatMap((each) =>
      each.isRun ? [...each.lasting, ...each.globals.filter((name) => needed.has(name))] : [],
    ),
    ...imported.flatMap((each) => [...each.lasting, ...each.globals]),
    ...globals.map((name) => `=${name}`),
  ];
  const lasting = spread(
    [
      ...state.map((key): [string, string] => [key, key.replace(/.*[:=]/, '')]),
      ...WAYS_TO_A_CLASS.map((key): [string, string] => [key, 'its class']),
    ],
    all.flatMap(({ flows }) => flows),
  );

  const known = new Set([...PLAYING, ...all.flatMap(({ functions }) => functions)]);
  const changers = all
    .flatMap(({ changes }) => changes)
    .flatMap(({ by, of, callee = '' }): [string, string][] => {
      const name = lasting.get(of.findLast((key) => lasting.has(key)) ?? '');
      return name && !known.has(callee) ? [[by, name]] : [];
    });
  const changed = spread(
    changers,
    all.flatMap(({ mentions }) => mentions),
  );
  const at = own.findIndex(({ isRun }, place) => !isRun && changed.has(`#${place}`));
  return at < 0 ? undefined : { statement: statements[at], name: changed.get(`#${at}`) as string };
}
