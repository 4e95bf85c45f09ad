// The type errors that would go wrong in play. The rest would only nag a team that works.
import ts from 'typescript-js';
import { nearestWord, suggestion } from '../../common/suggest.ts';
import type { Failure } from '../../game/fault.ts';
import { isAct, nodesIn, TEAM_FILE } from './program.ts';

/** TypeScript's numbers for its errors. */
const CODES = {
  unknownName: [2304, 2552],
  notCallable: [2349],
  usedBeforeDeclared: [2448],
  neverEqual: [2367, 2678],
  unknownProperty: [2339, 2551],
  notAssignable: [2322, 2345, 2820],
  argumentCount: [2554],
  missingReturn: [2355, 7030],
  asyncReturn: [1064],
};
const ALWAYS_WRONG = [
  CODES.unknownName,
  CODES.notCallable,
  CODES.usedBeforeDeclared,
  CODES.neverEqual,
].flat();
/** A value of type `string` may well be right, but one that is spelt out is known not to be. */
const WRONG_VALUE = /^(Argument of t|T)ype '("|void')/;

interface Mistake {
  readonly at: number;
  readonly message: string;
}

interface Context {
  readonly checker: ts.TypeChecker;
  readonly nodes: readonly ts.Node[];
}

const isTheTeams = (symbol: ts.Symbol | undefined) =>
  symbol?.declarations?.some((declaration) => declaration.getSourceFile().fileName === TEAM_FILE);

/** The team may add properties to its own objects as it goes, so those are doubted only for a near miss. */
function unknownProperty(name: ts.Node, message: string, { checker }: Context): string | undefined {
  const { parent } = name;
  if (message.includes('Did you mean')) return message;
  const owner = checker.getTypeAtLocation(
    ts.isPropertyAccessExpression(parent) ? parent.expression : parent.parent,
  );
  const known = owner.getProperties();
  if (known.length === 0 || isTheTeams(owner.symbol) || known.some(isTheTeams)) return undefined;
  const names = known.map((property) => property.name);
  return message + suggestion(name.getText(), names);
}

function messageFor({ code, start, messageText }: ts.Diagnostic, context: Context): string | undefined {
  const message = typeof messageText === 'string' ? messageText : messageText.messageText;
  const node = context.nodes.findLast((each) => each.getStart() === start);
  if (ALWAYS_WRONG.includes(code)) return message;
  if (CODES.notAssignable.includes(code)) return WRONG_VALUE.test(message) ? message : undefined;
  if (!node) return undefined;
  if (CODES.unknownProperty.includes(code)) return unknownProperty(node, message, context);
  if (CODES.argumentCount.includes(code)) {
    const call = ts.findAncestor(node, ts.isCallExpression);
    return call && !isTheTeams(context.checker.getTypeAtLocation(call.expression).symbol)
      ? message
      : undefined;
  }
  const inside = ts.findAncestor(node, ts.isFunctionLike);
  if (!inside || !isAct(inside)) return undefined;
  if (CODES.missingReturn.includes(code)) return 'act can end without an action. Is a return missing?';
  return CODES.asyncReturn.includes(code) ? 'act must answer at once, so it cannot be async.' : undefined;
}

/** Methods of the team or its players whose names are near to one that the game would call. */
function misnamedMethods({ checker, nodes }: Context): Mistake[] {
  return nodes.filter(ts.isObjectLiteralExpression).flatMap((object) => {
    const expected = checker.getContextualType(object);
    if (!expected || !['Team', 'Players'].includes(expected.symbol?.name)) return [];
    const given = checker.getTypeAtLocation(object);
    const lacking = expected.getProperties().flatMap(({ name }) => (given.getProperty(name) ? [] : name));
    return object.properties.flatMap(({ name }) => {
      if (!name || expected.getProperty(name.getText())) return [];
      const isMethod = checker.getTypeAtLocation(name).getCallSignatures().length > 0;
      const meant = isMethod && nearestWord(name.getText(), lacking);
      if (!meant) return [];
      return {
        at: name.getStart(),
        message: `The game never calls ${name.getText()}. Did you mean ${meant}?`,
      };
    });
  });
}

export function mistakesIn(program: ts.Program): Failure[] {
  const file = program.getSourceFile(TEAM_FILE) as ts.SourceFile;
  const context = { checker: program.getTypeChecker(), nodes: nodesIn(file) };
  const diagnosed = program.getSemanticDiagnostics(file).flatMap((diagnostic): Mistake[] => {
    const message = messageFor(diagnostic, context);
    return message ? [{ at: diagnostic.start ?? 0, message }] : [];
  });
  return [...diagnosed, ...misnamedMethods(context)]
    .sort((one, other) => one.at - other.at)
    .map(({ at, message }) => {
      const { line } = file.getLineAndCharacterOfPosition(at);
      return { kind: 'crash', line: line + 1, words: message };
    });
}
