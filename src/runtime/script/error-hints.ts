// The cure for an error that a beginner's script often throws.
import { actionCode, Code } from '../../game/directions.ts';
import * as kit from '../../kit/index.ts';

export const SENSES = [
  'player',
  'tick',
  'x',
  'y',
  'around',
  'terrain',
  'ballDirection',
  'ballDistance',
  'opponents',
];
const GIVEN_TO_CREATE = ['rules', 'kickerFollows', 'points', 'field', 'random', 'log', 'draw', 'params'];
const OTHER_LANGUAGES = new Map(
  Object.entries({
    True: 'true',
    False: 'false',
    None: 'null',
    print: 'console.log',
    self: 'this',
    math: 'Math',
  }),
);

export const importAdvice = (name: string): string =>
  `Add \`import { ${name} } from 'gridsoccer/kit';\` at the top.`;

function forUnknownName(name: string): string | undefined {
  if (actionCode(name) !== Code.None) return `Put it in quotes: '${name}'.`;
  if (name === 'view') return 'Add view to the parameters, as in act(view). Only act is given one.';
  if (GIVEN_TO_CREATE.includes(name)) return `Take it from what create is given: create({ ${name} }).`;
  if (Object.hasOwn(kit, name)) return importAdvice(name);
  if (SENSES.includes(name)) return `Did you mean view.${name}?`;
  return OTHER_LANGUAGES.has(name) ? `Did you mean ${OTHER_LANGUAGES.get(name)}?` : undefined;
}

/** Takes the error's class, a colon and its text. */
export function hintForError(error: string): string | undefined {
  const [, unknown] = /^ReferenceError: ([\w$]+) is not defined$/.exec(error) ?? [];
  if (unknown) return forUnknownName(unknown);
  const [, called = ''] = /^TypeError: view\d*\.(\w+) is not a function$/.exec(error) ?? [];
  return SENSES.includes(called) ? `${called} is not a method. Write it without ().` : undefined;
}
