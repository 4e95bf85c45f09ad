import { typescriptLanguage } from '@codemirror/lang-javascript';
import { parse } from 'acorn';
import { transform } from 'sucrase';
import { suggestion } from '../../common/suggest.ts';
import { FACTORY_HEAD } from '../../pack/script/wrapper.ts';
import { atLine, CodeError } from './lines.ts';
import { PACKAGES } from './packages.ts';

const lineAt = (code: string, index: number) => code.slice(0, index).split('\n').length;

const withoutPlace = (message: string) => message.replace(/ \(\d+:\d+\)$/, '');

/** The command line refuses these when it bundles a team, so they must not pass here. */
function checkImports(code: string): void {
  const dynamic = /Promise\.resolve\(\)\.then\(\(\) => _interopRequireWildcard\(require\(/.exec(code);
  if (dynamic) throw new CodeError(atLine('a team cannot use import()', lineAt(code, dynamic.index)));

  for (const { 1: variable, 3: name, index } of code.matchAll(/\bvar (_\w+) = require\((['"])(.*?)\2\)/g)) {
    const exported = PACKAGES.get(name);
    if (!exported) {
      const message = `cannot import ${name}. Here a team imports only gridsoccer and gridsoccer/kit.`;
      throw new CodeError(atLine(message, lineAt(code, index)));
    }
    for (const { 1: member, index } of code.matchAll(new RegExp(`\\b${variable}\\.(\\w+)`, 'g'))) {
      if (member in exported) continue;
      const message = `${name} has no ${member}.${suggestion(member, Object.keys(exported))}`;
      throw new CodeError(atLine(message, lineAt(code, index)));
    }
  }
}

/** Sucrase blames a mistake anywhere in an arrow function on its arrow. The editor's parser does better. */
function firstMistakeFrom(source: string, start: number): number {
  const cursor = typescriptLanguage.parser.parse(source).cursor();
  while (cursor.next()) if (cursor.type.isError && cursor.to >= start) return cursor.from;
  return start;
}

function withoutTypes(source: string): string {
  try {
    return transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  } catch (error) {
    const { message, pos } = error as Error & { pos?: number };
    if (pos === undefined) throw new CodeError(message);
    const blamed = lineAt(source, pos);
    const line = /^.*=>/.test(source.slice(pos)) ? lineAt(source, firstMistakeFrom(source, pos)) : blamed;
    throw new CodeError(atLine(line === blamed ? withoutPlace(message) : 'Unexpected token', line));
  }
}

/** Sucrase lets through such mistakes as a name declared twice, and not every browser says where they are. */
function checkSyntax(code: string): void {
  try {
    parse(code, { ecmaVersion: 'latest' });
  } catch (error) {
    const { message, pos } = error as Error & { pos: number };
    throw new CodeError(atLine(withoutPlace(message), lineAt(code, pos)));
  }
}

/** From TypeScript to a strict script that defines `teamModule`, line for line. */
export function compile(source: string): string {
  const code = withoutTypes(source.replace(/^#!/, '//'));
  checkSyntax(code);
  checkImports(code);
  const lines = lineAt(code, code.length);
  // The inner block lets a team declare names that the factory has as parameters.
  return `self.teamModule = { lines: ${lines}, link: (require) => ${FACTORY_HEAD}{${code}\n}}) };\n`;
}
