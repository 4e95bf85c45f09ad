// Guesses at what was meant by an answer that is no action.
import { actionCode, Code } from './directions.ts';

/** runners/python/_gridsoccer/hints.py has the same words. */
const ACTION_WORDS = {
  N: /NORTH|UP/,
  S: /SOUTH|DOWN/,
  E: /EAST|RIGHT/,
  W: /WEST|LEFT/,
  KICK: /SHOOT|^K$/,
  STAY: /WAIT|STOP|STAND|IDLE|NONE|PLAYER/,
};

function actionMeantBy(typed: string): string | undefined {
  let meant = typed
    .slice(0, 20)
    .toUpperCase()
    .replace(/[\s_-]/g, '');
  for (const [action, words] of Object.entries(ACTION_WORDS)) meant = meant.replace(words, action);
  return [meant, [...meant].reverse().join('')].find((each) => actionCode(each) !== Code.None);
}

export function hintForAnswer(answer: unknown): string | undefined {
  if (answer instanceof Promise) return 'act must answer at once, so it cannot be async.';
  if (typeof answer === 'function') return 'Is a call missing? Add its ().';
  if (Array.isArray(answer)) return 'Answer with one action, for the player on turn.';
  const meant = typeof answer === 'string' ? actionMeantBy(answer) : undefined;
  if (!meant) return undefined;
  const isDirectionInLowerCase = meant.length <= 2 && meant === (answer as string).toUpperCase();
  return `${isDirectionInLowerCase ? 'Directions are in capitals. ' : ''}Did you mean ${meant}?`;
}
