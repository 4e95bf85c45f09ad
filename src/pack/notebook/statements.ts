// Cuts a cell into its top-level statements. This goes by lines, so that a mistake spoils no other statement.

/** One that is not closed runs as far as it can, so that it is not tried again from each quote in it. */
const STRING =
  /"""[^\\"]*(?:(?:\\.|"(?!""))[^\\"]*)*(?:""")?|'''[^\\']*(?:(?:\\.|'(?!''))[^\\']*)*(?:''')?|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/;
const TOKEN = new RegExp(`${STRING.source}|#[^\\n]*|\\\\\\n|[()[\\]{}\\n]`, 'gs');
/** `!pip install`, `%matplotlib`, `files = !ls` or `Team?`, with any lines that continue it. */
const IPYTHON_LINE = /([ \t]*)((?:[\w, ]{1,80}= *)?[!%](?:\\\n|[^\n])*|[\w.]+\?+ *(?=\n|$))\n?/y;
const CONTINUES = /^(\s|#|$|(else|elif|except|finally)\b)/;

export const lineEndsIn = (text: string): string => text.replace(/[^\n]+/g, '');

/** `%time` and its like only wrap a statement, and `%run` is much like an import. The others do nothing for a team. */
function asPython(command: string): string {
  const [, timed] = /^%(?:time|timeit|prun)(?: +-\w *\d*)* +(.+)$/.exec(command) ?? [];
  const [, module] = /^%run +(?:\.\/)?(\w+)(?:\.py)? *$/.exec(command) ?? [];
  return timed ?? (module ? `from ${module} import *` : `pass${lineEndsIn(command)}`);
}

function endOfLogicalLine(code: string, start: number): number {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(code); token; token = TOKEN.exec(code)) {
    if ('([{'.includes(token[0])) depth++;
    else if (')]}'.includes(token[0])) depth--;
    else if (token[0] === '\n' && depth <= 0) return TOKEN.lastIndex;
  }
  return code.length;
}

/** Joined, they are the cell line for line, with IPython's own lines turned into Python. */
export function statementsIn(code: string): string[] {
  const statements: string[] = [];
  let isDecorated = false;
  for (let at = 0; at < code.length; ) {
    IPYTHON_LINE.lastIndex = at;
    const special = IPYTHON_LINE.exec(code);
    const end = special ? at + special[0].length : endOfLogicalLine(code, at);
    const line = special
      ? special[1] + asPython(special[2]) + (special[0].endsWith('\n') ? '\n' : '')
      : code.slice(at, end);
    const continues = CONTINUES.test(line);
    if (statements.length > 0 && (continues || isDecorated)) statements[statements.length - 1] += line;
    else statements.push(line);
    if (!continues) isDecorated = line.startsWith('@');
    at = end;
  }
  return statements;
}
