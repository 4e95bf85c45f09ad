// Mistakes that show in a script's text. Most would bring no fault, so the team would play on and lose unexplained.
import { TraceMap } from '@jridgewell/trace-mapping';
import { type AnyNode, type Function as FunctionNode, type MemberExpression, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { distance } from 'fastest-levenshtein';
import { nearestWord } from '../../common/suggest.ts';
import { COMPASS } from '../../game/directions.ts';
import type { Failure } from '../../game/fault.ts';
import { sourceAt } from '../../pack/script/places.ts';
import type { ScriptCode } from '../../pack/team-code.ts';
import { importAdvice, SENSES } from './error-hints.ts';
import { lineAt, withoutComments } from './source-text.ts';

/** The other words for each. runners/python/_gridsoccer/hints.py has the same. */
const HOOKS = {
  pointStart: /^(startpoint|newpoint|kickoff)$/,
  pointWon: /^(w[io]npoint|goalscored|pointscored)$/,
  pointLost: /^(los[et]point|goalconceded)$/,
  gameOver: /^(gameend(ed)?|endgame)$/,
};
const CONSTRUCTOR = { constructor: /^(init|initiali[sz]e)$/ };
const SENSED: Readonly<Record<string, readonly string[]>> = {
  ballDirection: COMPASS,
  around: ['empty', 'ball', 'teammate', 'opponent', 'blocked'],
  terrain: ['field', 'goal', 'sideline', 'out'],
};
/** A longer bundle is mostly data, and would take long to parse. */
const LONGEST_READ = 300_000;

type Mistake = readonly [at: AnyNode, words: string];
type Members = ReadonlyMap<string, { readonly key: AnyNode; readonly value: AnyNode }>;

const isFunction = (node: AnyNode): node is AnyNode & FunctionNode => /Function/.test(node.type);
const nameOf = (node: AnyNode | null | undefined) => (node?.type === 'Identifier' ? node.name : undefined);

function methodMeantBy(typed: string, known: Readonly<Record<string, RegExp>>): string | undefined {
  const letters = typed.toLowerCase().replace(/_|^on/g, '');
  const isNear = (name: string) =>
    distance(letters, name.toLowerCase()) <= (letters.startsWith(name.toLowerCase()) ? 2 : 1);
  return Object.keys(known).find((name) => isNear(name) || known[name].test(letters));
}

function membersOf(list: readonly AnyNode[]): Members {
  return new Map(
    list.flatMap((member) => {
      const name = 'computed' in member && 'key' in member && !member.computed && nameOf(member.key);
      return name && member.value ? [[name, { key: member.key, value: member.value }]] : [];
    }),
  );
}

/** `used` has the names of the members that the team reads itself. */
function* inPlayers(members: Members, used: ReadonlySet<string>, isClass: boolean): Generator<Mistake> {
  for (const [name, { key, value }] of members) {
    const parameters = isFunction(value) ? value.params.map(nameOf) : [];
    if (name === 'act' && parameters[0] === 'self' && parameters.length > 1)
      yield [key, 'The game gives act only the view. Write act(view).'];
    if (used.has(name) || name === 'constructor') continue;
    if (Object.hasOwn(HOOKS, name)) {
      if (parameters.some(Boolean)) yield [key, `The game gives ${name} nothing. Write ${name}().`];
    } else if (name === 'params' && value.type === 'ObjectExpression') {
      yield [
        key,
        'params works only beside name and create. Move it there, and take it as create({ params }).',
      ];
    } else if (isFunction(value) || value.type === 'Identifier') {
      const meant = methodMeantBy(name, isClass ? { ...HOOKS, ...CONSTRUCTOR } : HOOKS);
      if (meant && !members.has(meant)) yield [key, `The game never calls ${name}. Did you mean ${meant}?`];
    }
  }
}

function* inTeam(members: Members, used: ReadonlySet<string>): Generator<Mistake> {
  for (const [name, { key, value }] of members) {
    if (used.has(name)) continue;
    if (isFunction(value) && methodMeantBy(name, HOOKS))
      yield [key, `The game never calls ${name} here. Put it beside act, in the object that create returns.`];
    if (/^(Params|[pP]aram|[pP]arameters)$/.test(name) && !members.has('params'))
      yield [key, `The game never reads ${name}. Did you mean params?`];
  }
}

/** Such as `around`, if the node is `view.around`. The bundler numbers a name that hides another. */
const senseIn = (node: AnyNode) =>
  node.type === 'MemberExpression' && !node.computed && /^view\d*$/.test(nameOf(node.object) ?? '')
    ? nameOf(node.property)
    : undefined;

/** `assigned` has the names that the team gives to members of its own. */
function* inRead(node: MemberExpression, assigned: ReadonlySet<string>): Generator<Mistake> {
  const name = node.computed ? undefined : nameOf(node.property);
  if (!name || assigned.has(name)) return;
  const owner = senseIn(node.object);
  if ((owner === 'around' || owner === 'terrain') && name !== name.toUpperCase() && name.length <= 2)
    yield [node.property, `There is no ${owner}.${name}. Directions are in capitals.`];
  if (!senseIn(node) || SENSES.includes(name)) return;
  const letters = name.replaceAll('_', '').toLowerCase();
  const meant =
    name.length > 4 &&
    nearestWord(
      letters,
      SENSES.filter((sense) => sense.length > 4),
    );
  if (meant) yield [node.property, `A view has no ${name}. Did you mean ${meant}?`];
  if (letters === 'adjacentball')
    yield [node.property, `A view has no ${name}. Write adjacentBall(view). ${importAdvice('adjacentBall')}`];
}

function* inComparison(left: AnyNode, right: AnyNode): Generator<Mistake> {
  if (left.type !== 'MemberExpression' || right.type !== 'Literal' || typeof right.value !== 'string') return;
  const sense = senseIn(left) === 'ballDirection' ? 'ballDirection' : senseIn(left.object);
  const values = sense && Object.hasOwn(SENSED, sense) && SENSED[sense];
  if (values && !values.includes(right.value) && (sense !== 'ballDirection' || senseIn(left)))
    yield [right, `${sense} never gives '${right.value.slice(0, 40)}'. It gives ${values.join(', ')}.`];
}

function mistakesInTree(tree: AnyNode): Mistake[] {
  const [used, assigned] = [new Set<string>(), new Set<string>()];
  simple(tree, {
    MemberExpression: ({ property }) => void used.add(nameOf(property) ?? ''),
    AssignmentExpression: ({ left }) =>
      void (left.type === 'MemberExpression' && assigned.add(nameOf(left.property) ?? '')),
    Property: ({ key }) => void assigned.add(nameOf(key) ?? ''),
  });
  const found: Mistake[] = [];
  function inObject(list: readonly AnyNode[], isClass: boolean): void {
    const members = membersOf(list);
    if (members.has('act')) found.push(...inPlayers(members, used, isClass));
    else if (members.has('create')) found.push(...inTeam(members, used));
  }
  simple(tree, {
    ObjectExpression: ({ properties }) => inObject(properties, false),
    ClassBody: ({ body }) => inObject(body, true),
    MemberExpression: (node) => void found.push(...inRead(node, assigned)),
    BinaryExpression({ operator, left, right }) {
      if (/^[=!]==?$/.test(operator)) found.push(...inComparison(left, right));
    },
  });
  return found;
}

function inBundle(factory: string, map: TraceMap): Failure[] {
  let found: Mistake[];
  try {
    found = mistakesInTree(parse(factory, { ecmaVersion: 'latest', locations: true }));
  } catch {
    // Text that is nested too deeply to read may still run.
    return [];
  }
  return found.flatMap(([{ loc }, words]): Failure[] => {
    const place = loc && sourceAt(map, loc.start.line, loc.start.column + 1)?.place;
    return place ? [{ kind: 'crash', ...place, words }] : [];
  });
}

/** Functions with a hook's name that nothing mentions. The bundler may have dropped them. */
function looseHooks({ sources, sourcesContent = [] }: TraceMap): Failure[] {
  const texts = sources.map((source, index) =>
    source?.startsWith('package:')
      ? ''
      : withoutComments(sourcesContent[index]?.slice(0, LONGEST_READ) ?? ''),
  );
  return texts.flatMap((text, index) =>
    [...text.matchAll(/^[ \t]*function +(\w+)/gm)]
      .filter(([, name]) => methodMeantBy(name, HOOKS))
      .slice(0, Object.keys(HOOKS).length)
      .filter(([, name]) => texts.join().split(name).length === 2)
      .map(({ 1: name, index: offset }) => ({
        kind: 'crash',
        file: decodeURIComponent(sources[index] as string),
        line: lineAt(text, offset),
        words: `The game never calls ${name}. Add it beside act, in the object that create returns.`,
      })),
  );
}

/** Only those in the team's own files. */
export function mistakesInScript({ factory, sourceMap }: ScriptCode): Failure[] {
  if (factory.length > LONGEST_READ) return [];
  const map = new TraceMap(sourceMap);
  return [...inBundle(factory, map), ...looseHooks(map)].sort(
    (one, other) => Number(one.line) - Number(other.line),
  );
}
